"""The Team Match Communication Protocol 1.0, with our own note under the key `capitao`.

This is v5's form. The v4 host adds the `team` and `index` that v4's form carries.
"""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, ValidationError

from bots.capitao.orders import Orders
from common.state import Message

UNKNOWN_TIME = -1.0
MAX_BYTES = 2048

Bounded = Annotated[float, Field(ge=-1e4, le=1e4)]
Triple = tuple[Bounded, Bounded, Bounded]


class Model(BaseModel, allow_inf_nan=False):
    pass


class Ball(Model):
    type: Literal["BALL"] = "BALL"
    time: float = UNKNOWN_TIME
    direction: tuple[float, ...] = (0.0, 0.0, 0.0)


class Boost(Model):
    type: Literal["BOOST"] = "BOOST"
    target: int


class Demo(Model):
    type: Literal["DEMO"] = "DEMO"
    time: float = UNKNOWN_TIME
    target: int


class Ready(Model):
    type: Literal["READY"] = "READY"
    time: float = UNKNOWN_TIME


class Defend(Model):
    type: Literal["DEFEND"] = "DEFEND"


Action = Ball | Boost | Demo | Ready | Defend


class Shot(Model):
    """The ball just after the sender's touch, as its rehearsal left it."""

    pos: Triple
    vel: Triple


class Bid(Model):
    """The best touch that the sender has found, whether or not it is going."""

    worth: Bounded  # in goals
    time: float


class Note(Model):
    time: float  # when it was sent
    orders: Orders = Field(default_factory=dict)
    shot: Shot | None = None
    bid: Bid | None = None
    signature: str = ""


class Call(Model):
    """One message."""

    tmcp_version: tuple[Literal[1], int]
    action: Annotated[Action, Field(discriminator="type")]
    team: int | None = None
    index: int | None = None
    capitao: Note | None = None


def encode(call: Call) -> bytes:
    return call.model_dump_json(exclude_none=True).encode()


def decode(message: Message) -> Call | None:
    """None for all but valid TMCP that agrees with its envelope about the sender."""
    if len(message.content) > MAX_BYTES:
        return None
    try:
        call = Call.model_validate_json(message.content)
    except ValidationError:
        return None
    return call if call.team in (None, message.team) and call.index in (None, message.index) else None
