"""One Capitão: it leads or follows, plays its own stance, and tells the team."""

from bots.capitao.bids import Bidder
from bots.capitao.calls import describe
from bots.capitao.crew_info import CrewInfo
from bots.capitao.maps import load_maps
from bots.capitao.orders import NO_ORDER, ON_THE_BALL, Job, Order
from bots.capitao.pecking import PeckingOrder
from bots.capitao.plays import RefuelAsOrdered
from bots.capitao.policy import Policy
from bots.capitao.settings import Switches
from bots.capitao.strategy import choose_play
from common.game_info import DEFAULT_SETTINGS
from common.physics.constants import TICK_S
from common.playmaker import RETHINK_TICKS, Choice, Playmaker
from common.plays.kickoffs import Kickoff
from common.plays.strikes import Strike
from common.settings import Settings
from common.state import Controls, Message, Packet, Seat
from common.tactics.crowding import SAVE_S

DEFAULT_SWITCHES = Switches()


class Capitao(Playmaker):
    game: CrewInfo

    def __init__(
        self, seat: Seat, settings: Settings = DEFAULT_SETTINGS, switches: Switches = DEFAULT_SWITCHES
    ) -> None:
        super().__init__(seat, settings)
        self.game = CrewInfo(seat, settings)
        self.crew = self.game.crew
        self.team = PeckingOrder(self.game, switches)
        self.policy = Policy(self.game, self.team, switches, load_maps())
        self.bidder = Bidder(self.game)
        self.is_leader = True
        self._may_have_news = True  # putting a strike into words is too slow for every tick
        self._may_bid = False  # once between thoughts, so that no tick has both
        self._thought_tick = -RETHINK_TICKS
        self._planned_turn_s: float | None = None

    def hear(self, message: Message) -> None:
        self.crew.hear(message)

    def act(self, packet: Packet) -> Controls:
        controls = super().act(packet)
        if self.play is None:
            self.game.order, self.policy.orders, self.stance = NO_ORDER, {}, NO_ORDER.stance.value
            self._may_have_news = True
        if self.game.is_current:
            self.policy.watch()
            self._speak(packet.time)
        return controls

    def choose(self) -> Choice:
        self._may_have_news = True
        reason, play = choose_play(self.game, self.team, self.play)
        stance, job, _ = self.game.order
        style = self.policy.style if job in (Job.BLOCK, Job.MARK, Job.INTERCEPT) else ""
        details = ", ".join(filter(None, (job, style, reason)))
        return Choice(f"{stance}: {details}" if details else stance.value, play)

    def _step(self) -> Controls:
        game = self.game
        self.is_leader = self.crew.leader == self.crew.index
        order = None if self.is_leader else self.crew.order
        must_plan = order is None and (
            self._planned_turn_s != self.crew.turn_s or self.crew.index not in self.policy.orders
        )
        if must_plan or game.tick >= self._thought_tick + RETHINK_TICKS:
            self._think(plans=order is None)
        elif self._may_bid and game.tick >= self._thought_tick + RETHINK_TICKS // 2:
            self._may_bid, self._may_have_news = False, True
            self.bidder.search(self.play)
        self._follow(order or self.policy.orders[self.crew.index])
        before = self.play
        controls = super()._step()
        if isinstance(self.play, Strike) and not isinstance(before, Strike) and self.bidder.bid:
            self.play.planner.consider(self.bidder.plan)
        return controls

    def _think(self, plans: bool) -> None:
        game = self.game
        self._thought_tick = self._rethink_tick = game.tick
        self._may_have_news = True
        self._may_bid = self.policy.switches.bids
        game.keeps_deep = self.policy.switches.keeper and len(game.crewmates) > 1
        self.team.watch()
        if plans:
            self.policy.plan()
        self._planned_turn_s = self.crew.turn_s if plans else None
        if self.policy.switches.reserved_pads:
            game.reserve_called_pads()
        if self._is_called_off():
            self.play = None

    def _is_called_off(self) -> bool:
        """Whether to drop a Play that cannot be interrupted, because a teammate is ahead after all."""
        game = self.game
        if isinstance(self.play, Kickoff):
            return game.is_kickoff and not self.team.ball_is_mine
        if not isinstance(self.play, Strike) or self.play.interruptible or game.order.stance in ON_THE_BALL:
            return False
        ours_s = (self.play.planner.plan.contact_tick - game.tick) * TICK_S
        return game.concede_s > SAVE_S and game.soonest_claim_s < ours_s

    def _follow(self, order: Order) -> None:
        if order != self.game.order:
            self.game.order, self._rethink_tick = order, self.game.tick
            if isinstance(self.play, RefuelAsOrdered) and self.play.interruptible:
                self.play = None  # it may be another pad

    def _speak(self, now: float) -> None:
        if not self._may_have_news or not self.crew.may_speak(now):
            return
        self._may_have_news = False
        orders = self.policy.orders if self.is_leader else {}
        if message := self.crew.say(now, *describe(self.game, self.play), orders, self.bidder.bid):
            self.outbox.append(message)
