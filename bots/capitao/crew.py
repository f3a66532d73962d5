"""Who is really there, who leads, and which of their messages still hold."""

import math
from typing import NamedTuple

from bots.capitao import tmcp
from bots.capitao.orders import Order, Orders
from bots.capitao.signing import crew_key, is_genuine, signature
from common.state import Message, Packet, Seat

MESSAGE_GAP_S = 0.1  # TMCP's limit
HEARTBEAT_S = 0.2  # after this, a Capitão speaks though it has no news
ORDER_LIFE_S = 0.4
SILENCE_S = 0.8  # after this, a Capitão is taken to be gone
CLOCK_SLACK_S = 0.25  # a teammate may have seen later packets than we have
SAME_TOUCH_S = 0.3  # one car's touches this close together are a carry or a push
TIME_REVISION_S = 0.1  # TMCP's least change worth a message
SHOT_REVISION = 400.0  # uu/s
BID_REVISION = 0.05  # goals


class Report(NamedTuple):
    """A player's latest message."""

    heard_s: float
    action: tmcp.Action
    note: tmcp.Note | None  # only a Capitão's has one

    @property
    def time(self) -> float:
        return self.note.time if self.note else self.heard_s


class Crew:
    """One car's end of the team's talk. It keeps one report for each teammate, so a flood cannot grow it."""

    def __init__(self, seat: Seat) -> None:
        crew_key()  # reads a file, which no tick should
        self.seat = seat
        self.index = seat.index  # our place in the packet, which moves if a player leaves
        self.reports: dict[int, Report] = {}  # by index, our own included
        self.turn_s = -math.inf  # when play last changed: what was said before then is void
        self._packet: Packet | None = None
        self._mates: dict[int, int] = {}  # player ids by index

    def watch(self, packet: Packet, was_reset: bool) -> None:
        mates = {index: p.id for index, p in enumerate(packet.players) if p.team == self.seat.team}
        touch, before = packet.touch, self._packet.touch if self._packet else None
        if was_reset or mates != self._mates:
            self.turn_s = packet.time
        elif touch and touch != before:
            carried = (
                before and before.player_id == touch.player_id and touch.time - before.time < SAME_TOUCH_S
            )
            self.turn_s = self.turn_s if carried else min(touch.time, packet.time)
        self._packet = packet

        self.reports = {
            index: report
            for index, report in self.reports.items()
            if mates.get(index) == self._mates.get(index)
            and 0.0 <= packet.time - report.heard_s <= (SILENCE_S if report.note else math.inf)
        }
        self._mates = mates
        self.index = next((index for index in mates if mates[index] == self.seat.player_id), self.index)

    def hear(self, message: Message) -> None:
        index, team = message.index, message.team
        if self._packet is None or team != self.seat.team or index == self.index or index not in self._mates:
            return
        if (call := tmcp.decode(message)) is None:
            return
        now, note, known = self._packet.time, call.capitao, self.reports.get(index)
        if note and not is_genuine(team, index, call.action, note):
            note = None  # a forgery, or a Capitão on another machine: plain TMCP at best
        if note and not -CLOCK_SLACK_S <= now - note.time <= SILENCE_S:
            return
        if known and known.note and (note is None or note.time <= known.note.time):
            return
        self.reports[index] = Report(now, call.action, note)

    def is_member(self, index: int) -> bool:
        """Whether a Capitão drives this car."""
        return index == self.index or (index in self.reports and self.reports[index].note is not None)

    @property
    def leader(self) -> int:
        """The lowest index of the Capitães on the field."""
        players = self._packet.players if self._packet else ()
        there = [index for index in self._mates if self.is_member(index) and not players[index].demolished]
        return min(there, default=self.index)

    @property
    def order(self) -> Order | None:
        """The leader's order to us, unless it is stale."""
        report = self.reports.get(self.leader)
        if self._packet is None or report is None or report.note is None:
            return None
        is_fresh = report.time >= max(self.turn_s, self._packet.time - ORDER_LIFE_S)
        return report.note.orders.get(self.index) if is_fresh else None

    def may_speak(self, now: float) -> bool:
        said = self.reports.get(self.index)
        return said is None or now - said.heard_s >= MESSAGE_GAP_S

    def say(
        self,
        now: float,
        action: tmcp.Action,
        shot: tmcp.Shot | None,
        orders: Orders,
        bid: tmcp.Bid | None = None,
    ) -> Message | None:
        """The message to send, if there is news or a heartbeat is due. Ask `may_speak` first."""
        index, team = self.index, self.seat.team
        if (said := self.reports.get(index)) and said.note:
            same_shot = _is_same_shot(shot, said.note.shot)
            if same_shot and _is_same_action(action, said.action):
                action, shot = said.action, said.note.shot
            still_ready = isinstance(action, tmcp.Ready) and isinstance(said.action, tmcp.Ready)
            unchanged = (action is said.action or still_ready) and orders == said.note.orders
            unchanged = unchanged and _is_same_bid(bid, said.note.bid)
            if unchanged and now - said.time < HEARTBEAT_S and not self._is_void(said):
                return None
        note = tmcp.Note(time=now, orders=orders, shot=shot, bid=bid)
        note.signature = signature(team, index, action, note)
        self.reports[index] = Report(now, action, note)
        return Message(index, team, tmcp.encode(tmcp.Call(tmcp_version=(1, 0), action=action, capitao=note)))

    def _is_void(self, said: Report) -> bool:
        """Whether the turn of play has cancelled something that we still mean."""
        matters = isinstance(said.action, tmcp.Ball) or bool(said.note and said.note.orders)
        return matters and said.time < self.turn_s


def _is_same_action(new: tmcp.Action, old: tmcp.Action) -> bool:
    if isinstance(new, tmcp.Ball | tmcp.Ready) and isinstance(old, tmcp.Ball | tmcp.Ready):
        return new.type == old.type and abs(new.time - old.time) <= TIME_REVISION_S
    return new == old


def _is_same_shot(new: tmcp.Shot | None, old: tmcp.Shot | None) -> bool:
    return math.dist(new.vel, old.vel) < SHOT_REVISION if new and old else new is old


def _is_same_bid(new: tmcp.Bid | None, old: tmcp.Bid | None) -> bool:
    return abs(new.worth - old.worth) < BID_REVISION if new and old else new is old
