"""NuBot's opponent model: how the other team attacks, and which defence has been stopping it."""

import math
from collections import Counter
from enum import StrEnum
from typing import NamedTuple

from common.physics.constants import BACK_WALL_Y
from common.state import BLUE, Packet, Phase, Player

CONTROL_UU = 600.0  # a spell of control is one car's run of touches, with the ball never further from it
MEMORY_S = 120.0  # of their possession, over which the measures fade
LEAST_SPELLS = 6.0
LONGEST_SPELL_S = 3.0  # no more counts, as a car may simply be stuck by the ball
LONG_CONTROL_S, SHORT_CONTROL_S = 0.34, 0.28
SLOW_SWING = 0.35  # rad/s
NEAR_GOAL_UU = 1500.0  # inside this, any ball's angle swings fast
PRIOR_ATTACKS = 4.0  # the weight of the first guess at how often a defence stops an attack
SUITED_SHARE, UNSUITED_SHARE = 0.9, 0.8


class Attack(StrEnum):
    DRIBBLING = "dribbling"
    PASSING = "passing"
    BOTH = "both"


class Style(StrEnum):
    ACTIVE = "active"  # more Block and Mark
    PASSIVE = "passive"  # more Point Defend
    ECLECTIC = "eclectic"


class Spell(NamedTuple):
    player_id: int
    began_s: float
    length_s: float  # to its latest touch


SUITED = {Attack.DRIBBLING: Style.ACTIVE, Attack.PASSING: Style.PASSIVE, Attack.BOTH: Style.ECLECTIC}


class OpponentModel:
    """Give it every packet. `team` is the one that defends."""

    def __init__(self, team: int) -> None:
        self.style = Style.ECLECTIC
        self._team, self._side = team, 1.0 if team == BLUE else -1.0
        self._before: Packet | None = None
        self._spell: Spell | None = None
        self._possession_s = self._swung = self._controlled_s = self._spells = 0.0
        self._faced: Counter[tuple[Attack, Style]] = Counter()
        self._stopped: Counter[tuple[Attack, Style]] = Counter()
        self._facing: tuple[Attack, Style] | None = None

    @property
    def control_s(self) -> float:
        """How long they keep the ball: the mean length of a spell of control."""
        return self._controlled_s / max(self._spells, 1e-9)

    @property
    def swing(self) -> float:
        """How fast the ball's angle to our goal changes while it is theirs, in rad/s."""
        return self._swung / max(self._possession_s, 1e-9)

    @property
    def attack(self) -> Attack:
        if self._spells < LEAST_SPELLS:
            return Attack.BOTH
        if self.control_s < SHORT_CONTROL_S:
            return Attack.PASSING
        return (
            Attack.DRIBBLING if self.control_s > LONG_CONTROL_S and self.swing < SLOW_SWING else Attack.BOTH
        )

    def watch(self, packet: Packet) -> None:
        before, self._before = self._before, packet
        if before is None or before.ball is None or packet.ball is None:
            return
        toucher = self._their_toucher(packet)
        self._follow_attack(packet, before, packet.ball.pos.y * self._side < 0.0, toucher is not None)
        elapsed_s = packet.time - before.time
        if toucher is None or packet.phase is not Phase.ACTIVE or not 0.0 <= elapsed_s < 0.5:
            self._spell = None
            return
        x, y, _ = packet.ball.pos * self._side
        x_speed, y_speed, _ = packet.ball.vel * self._side
        depth = y + BACK_WALL_Y
        swing = abs(x_speed * depth - y_speed * x) / max(x * x + depth * depth, NEAR_GOAL_UU**2)
        kept = 1.0 - elapsed_s / MEMORY_S
        self._possession_s = self._possession_s * kept + elapsed_s
        self._swung = self._swung * kept + swing * elapsed_s
        self._controlled_s *= kept
        self._spells *= kept

        if math.dist(toucher.car.pos, packet.ball.pos) > CONTROL_UU:
            self._spell = None
        elif packet.touch != before.touch:
            self._count_touch(toucher, packet.time)

    def _count_touch(self, toucher: Player, now: float) -> None:
        if self._spell is None or self._spell.player_id != toucher.id:
            self._spell = Spell(toucher.id, now, 0.0)
            self._spells += 1.0
        length_s = min(now - self._spell.began_s, LONGEST_SPELL_S)
        self._controlled_s += length_s - self._spell.length_s
        self._spell = self._spell._replace(length_s=length_s)

    def _their_toucher(self, packet: Packet) -> Player | None:
        touch = packet.touch
        if touch is None or touch.team == self._team:
            return None
        return next((player for player in packet.players if player.id == touch.player_id), None)

    def _follow_attack(self, packet: Packet, before: Packet, in_our_half: bool, is_theirs: bool) -> None:
        """An attack begins when the ball is theirs in our half, and ends when it leaves or goes in."""
        conceded = packet.score[1 - self._team] > before.score[1 - self._team]
        if self._facing and (conceded or not in_our_half):
            self._faced[self._facing] += 1
            self._stopped[self._facing] += not conceded
            self._facing = None
        elif (
            self._facing is None
            and in_our_half
            and is_theirs
            and packet.phase is Phase.ACTIVE
            and not conceded
        ):
            self.style = max(Style, key=self._share_stopped)
            self._facing = self.attack, self.style

    def _share_stopped(self, style: Style) -> float:
        prior = SUITED_SHARE if style is SUITED[self.attack] else UNSUITED_SHARE
        key = self.attack, style
        return (self._stopped[key] + prior * PRIOR_ATTACKS) / (self._faced[key] + PRIOR_ATTACKS)
