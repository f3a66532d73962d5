"""GameInfo, with what teammates have said."""

import copy
import math
from typing import NamedTuple, Self

from bots.capitao import tmcp
from bots.capitao.crew import Crew
from bots.capitao.orders import NO_ORDER
from common.game_info import GameInfo
from common.physics.constants import TICK_RATE
from common.physics.path import STRIDE, BallPath
from common.physics.prediction import BallPredictor
from common.settings import Settings
from common.state import Ball, Packet, Pad, Player, Seat
from common.vec import Vec

CALL_LIFE_S = 4.0  # of a claim to the ball or a pad that is never withdrawn
OVERDUE_S = 0.15  # past its time, a claim to the ball lapses


class Claim(NamedTuple):
    """A teammate's word that it is going for the ball."""

    seconds: float | None  # until the touch, if it knows
    shot: tmcp.Shot | None


class CrewInfo(GameInfo):
    def __init__(self, seat: Seat, settings: Settings) -> None:
        super().__init__(seat, settings)
        self.crew = Crew(seat)
        self.order = NO_ORDER  # the one that we are acting on
        self.reserved: set[Pad] = set()  # for other cars
        self.keeps_deep = False  # whether the last back has two crewmates to leave the field to
        self.is_current = False  # whether the last packet was one that could be read
        self._shot_predictor = BallPredictor()
        self._shot: tuple[tmcp.Shot, BallPath] | None = None

    def update(self, packet: Packet) -> bool:
        is_playing = super().update(packet)
        self.is_current = getattr(self, "packet", None) is packet
        if self.is_current:
            self.crew.watch(packet, self.was_reset)
        return is_playing

    def index_of(self, player: Player) -> int:
        return next(index for index, other in enumerate(self.packet.players) if other is player)

    @property
    def crewmates(self) -> list[Player]:
        return [mate for mate in self.teammates if self.crew.is_member(self.index_of(mate))]

    def said(self, player: Player) -> tmcp.Action | None:
        report = self.crew.reports.get(self.index_of(player))
        return report.action if report else None

    def claim_of(self, player: Player) -> Claim | None:
        report, now = self.crew.reports.get(self.index_of(player)), self.packet.time
        if report is None or not isinstance(report.action, tmcp.Ball):
            return None
        seconds = None if report.action.time < 0.0 else report.action.time - now
        if report.time < max(self.crew.turn_s, now - CALL_LIFE_S) or (seconds or 0.0) < -OVERDUE_S:
            return None
        return Claim(seconds, report.note.shot if report.note else None)

    def bid_of(self, player: Player) -> tmcp.Bid | None:
        report = self.crew.reports.get(self.index_of(player))
        return report.note.bid if report and report.note and report.time >= self.crew.turn_s else None

    @property
    def soonest_claim_s(self) -> float:
        """Until the first touch that a teammate has called."""
        times = [claim.seconds for claim in map(self.claim_of, self.teammates) if claim]
        return min((seconds for seconds in times if seconds is not None), default=math.inf)

    @property
    def crew_touch_age_s(self) -> float:
        """How long ago the last touch was, if it was a crewmate's."""
        touch = self.packet.touch
        is_theirs = touch is not None and any(mate.id == touch.player_id for mate in self.crewmates)
        return self.packet.time - touch.time if touch and is_theirs else math.inf

    def claimed_lead_s(self, seconds: float) -> float:
        """How far a planned touch is ahead of the opponents, whose own times are best cases."""
        return self.rival_intercept.seconds * self.settings.rival_slowness - seconds

    def called_pads(self) -> dict[int, Pad]:
        """By index, the pad that each teammate has said it is fetching."""
        return {
            index: self.seat.pads[report.action.target]
            for index, report in self.crew.reports.items()
            if isinstance(report.action, tmcp.Boost)
            and 0 <= report.action.target < len(self.seat.pads)
            and self.packet.time - report.time < CALL_LIFE_S
        }

    def reserve_called_pads(self) -> None:
        """Leave teammates the pads that they have called. Of two that call one, the nearer keeps it."""
        pads, players = self.called_pads(), self.packet.players
        mine = pads.pop(self.crew.index, None)
        self.reserved = {
            pad
            for index, pad in pads.items()
            if pad != mine or players[index].car.pos.distance(pad.pos) < self.player.car.pos.distance(pad.pos)
        }

    def pads_within(self, seconds: float) -> list[Pad]:
        pads = super().pads_within(seconds)
        return [pad for pad in pads if pad not in self.reserved] if self.reserved else pads

    def shot_path(self) -> BallPath | None:
        """Where the ball will go after the next touch that one of us has rehearsed and called."""
        claims = [self.claim_of(player) for player in (self.player, *self.teammates)]
        shots = [claim for claim in claims if claim and claim.shot and claim.seconds is not None]
        seconds, shot = min(shots, key=lambda claim: claim.seconds or 0.0, default=(math.inf, None))
        if shot is None or seconds is None:
            return None
        if self._shot is None or self._shot[0] != shot:
            ball, tick = Ball(Vec(*shot.pos), Vec(*shot.vel)), self.tick + round(seconds * TICK_RATE)
            tick -= tick % STRIDE  # only on a row does the predictor notice a new velocity
            self._shot = shot, self._shot_predictor.path(ball, tick, self.gravity)
        return self._shot[1]

    def seen_by(self, mate: Player) -> Self:
        """This moment from a teammate's seat, so that a leader can ask the shared questions for it."""
        view = copy.copy(self)
        if mate is not self.player:
            view.player, view.me = mate, mate.car
            view.teammates = [self.player if other is mate else other for other in self.teammates]
            view.intercepts = self.intercepts
            vars(view).pop("racers", None)
            vars(view).pop("next_collision", None)
        return view
