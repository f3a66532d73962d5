"""What a leader can tell a car to do."""

from enum import StrEnum
from typing import NamedTuple


class Stance(StrEnum):
    UNDEFINED = "UNDEFINED"  # no order yet
    KICKOFF = "KICKOFF"
    ATTACK = "ATTACK"
    CLEAR = "CLEAR"
    PREEMPTIVE_DEF = "PREEMPTIVE_DEF"  # first man, but an opponent will be there sooner
    DEFENSE = "DEFENSE"
    BOOST = "BOOST"


class Job(StrEnum):
    """A car's part in a plan for several."""

    FREE = ""
    CENTRE = "centre"
    RECEIVE = "receive"
    REBOUND = "rebound"
    SCREEN = "screen"
    FOLLOW_UP = "follow up"
    KEEP_NET = "keep net"
    SUPPORT = "support"
    LAST_BACK = "last back"
    BLOCK = "block"
    MARK = "mark"
    INTERCEPT = "intercept"


class Order(NamedTuple):
    stance: Stance
    job: Job = Job.FREE
    target: int = -1  # the index of a pad under BOOST, or of the opponent to mark or screen


Orders = dict[int, Order]  # by the receiver's index
NO_ORDER = Order(Stance.UNDEFINED)
ON_THE_BALL = (Stance.ATTACK, Stance.CLEAR, Stance.PREEMPTIVE_DEF)  # one car at most has any of these
