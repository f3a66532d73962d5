"""NuBot's planned defence: score each action for each defender, and take the best set for the team."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

from bots.capitao import spots
from bots.capitao.crew_info import CrewInfo
from bots.capitao.maps import Defence, Maps
from bots.capitao.opponents import Style
from bots.capitao.orders import Job, Order, Orders, Stance
from bots.capitao.pecking import PeckingOrder
from common.state import Player
from common.tactics import places
from common.vec import Vec

MUST, NEVER = 100.0, -1000.0  # scores beyond any map's
CONTENDER_S = 0.08  # behind the best claim, a car may still be the one to intercept
RECEIVER_DEPTH_UU = 1500.0  # an opponent further upfield of the ball than this is no outlet
LOOKAHEAD_S = 0.4
KEEPING = 0.02  # goals; what a change of job must gain
TRAVEL_COST = 0.02 / 1000  # goals for each uu to a job's spot
LAST_BACK_COST = 10 * TRAVEL_COST  # so that it falls to a car that is back already
STYLE_BONUS = {Style.ACTIVE: 0.02, Style.ECLECTIC: 0.0, Style.PASSIVE: -0.02}  # goals, for Block and Mark


class Duty(NamedTuple):
    """An action with its object. One defender can take it."""

    action: Defence
    order: Order
    spot: Vec
    threat: Vec  # the ball, or the opponent to mark
    required: bool = False


class Posting(NamedTuple):
    """A duty for a defender, with the three inputs of its map."""

    defender: int  # its index
    duty: Duty
    inputs: tuple[float, float, float]
    travel_uu: float


def assign(game: CrewInfo, team: PeckingOrder, score: Callable[[Posting], float]) -> list[Posting]:
    """One duty for each defender, so one opponent at most. Two duties may concern the same opponent."""
    defenders = team.ranked()
    duties = _duties(game, len(defenders))
    postings = [[_posting(game, defender, duty) for duty in duties] for defender in defenders]
    scores = np.array([[score(p) + MUST * p.duty.required for p in row] for row in postings])
    claims_s = np.array([team.claim_s(defender) for defender in defenders])
    scores[claims_s > claims_s[0] + CONTENDER_S, 0] = NEVER
    return [postings[row][column] for row, column in zip(*linear_sum_assignment(scores, True), strict=True)]


def map_score(maps: Maps, style: Style, standing: Orders, posting: Posting) -> float:
    defender, duty, inputs, travel_uu = posting
    bonus = STYLE_BONUS[style] if duty.action in (Defence.BLOCK, Defence.MARK) else 0.0
    bonus += KEEPING * (standing.get(defender) == duty.order)
    cost = (LAST_BACK_COST if duty.order.job is Job.LAST_BACK and duty.required else TRAVEL_COST) * travel_uu
    return maps[duty.action].value(inputs) + bonus - cost


def _duties(game: CrewInfo, defenders: int) -> list[Duty]:
    """Interception comes first. One car must intercept, and of three or more, one must stay back."""
    ball = game.rival_intercept.pos.flat()
    duties = [
        Duty(Defence.INTERCEPTION, Order(Stance.PREEMPTIVE_DEF, Job.INTERCEPT), ball, ball, True),
        Duty(
            Defence.POINT_DEFEND,
            Order(Stance.DEFENSE, Job.LAST_BACK),
            spots.last_back(game),
            ball,
            defenders > 2,
        ),
        Duty(Defence.BLOCK, Order(Stance.DEFENSE, Job.BLOCK), spots.block(game), ball),
    ]
    if defenders > 2:
        duties.append(
            Duty(Defence.POINT_DEFEND, Order(Stance.DEFENSE, Job.SUPPORT), places.support(game), ball)
        )
    for opponent in game.opponents:
        if opponent is not game.rival and game.depth(opponent.car.pos) < game.depth(ball) + RECEIVER_DEPTH_UU:
            order = Order(Stance.DEFENSE, Job.MARK, game.index_of(opponent))
            duties += [Duty(Defence.MARK, order, spots.mark(game, opponent), opponent.car.pos)] * (
                1 + (defenders > 3)
            )
    return duties


def _posting(game: CrewInfo, defender: Player, duty: Duty) -> Posting:
    pos = defender.car.pos + defender.car.vel * LOOKAHEAD_S
    ball = game.rival_intercept.pos
    travel_uu, threat_uu = pos.distance(duty.spot), duty.threat.distance(game.own_net)
    if duty.action is Defence.INTERCEPTION:
        beaten_s = min(game.intercepts[defender.id].seconds - game.rival_intercept.seconds, 2.0)
        inputs = beaten_s, game.depth(ball) - game.depth(pos), threat_uu
    elif duty.action is Defence.MARK:
        inputs = travel_uu, duty.threat.distance(ball), threat_uu
    elif duty.action is Defence.BLOCK:
        inputs = travel_uu, abs(ball.x), threat_uu
    else:
        inputs = travel_uu, duty.spot.distance(ball), threat_uu
    return Posting(game.index_of(defender), duty, inputs, travel_uu)
