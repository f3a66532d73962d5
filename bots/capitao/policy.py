"""Layer 1: a stance for every car. The leader runs this for all; a Marujo with no order, for itself."""

from functools import partial

from bots.capitao import defence, formations, pairs
from bots.capitao.crew_info import CrewInfo
from bots.capitao.maps import Maps
from bots.capitao.opponents import OpponentModel, Style
from bots.capitao.orders import Job, Order, Orders, Stance
from bots.capitao.pecking import PeckingOrder
from bots.capitao.settings import Switches
from common.physics.constants import BACK_WALL_Y
from common.state import Player
from common.tactics import questions as ask
from common.tactics.boost import best_big_pad

DEFENDED_DEPTH_UU = 6000.0  # the planned defence takes over this near our goal line
SURE_LEAD_S = 0.15  # over the first opponent, before a teammate acts on a touch that is yet to come
PAIR_DEPTH_UU = 4500.0  # any nearer our goal line, and the second car stays behind the ball


class Policy:
    def __init__(self, game: CrewInfo, team: PeckingOrder, switches: Switches, maps: Maps) -> None:
        self.game, self.team, self.switches, self.maps = game, team, switches, maps
        self.opponents = OpponentModel(game.seat.team)
        self.formations = formations.Formations(game)
        self.orders: Orders = {}

    @property
    def style(self) -> Style:
        return self.opponents.style if self.switches.opponent_model else Style(self.switches.defence_style)

    def watch(self) -> None:
        """Every Capitão keeps these up, so that a new leader knows what the old one did."""
        self.opponents.watch(self.game.packet)
        self.formations.watch()

    def plan(self) -> None:
        if self.game.is_kickoff:
            orders = self._kickoff()
        elif self.switches.planned_defence and self.is_defending():
            score = partial(defence.map_score, self.maps, self.style, self.orders)
            orders = {p.defender: p.duty.order for p in defence.assign(self.game, self.team, score)}
        else:
            orders = self._open_play()
        self.orders = self._with_pads(orders)

    def is_defending(self) -> bool:
        game, first = self.game, self.team.ranked()[0]
        beaten = game.rival_intercept.seconds < game.intercepts[first.id].seconds
        return beaten and bool(game.teammates) and game.depth(game.rival_intercept.pos) < DEFENDED_DEPTH_UU

    def _kickoff(self) -> Orders:
        taker, *others = map(self.game.index_of, self.team.kickoff_order())
        formation = self.formations.current if self.switches.kickoff_formations else formations.PLAIN
        orders = dict.fromkeys(others, formations.KEEP_NET) | dict(zip(others, formation, strict=False))
        return orders | {taker: Order(Stance.KICKOFF)}

    def _open_play(self) -> Orders:
        index_of = self.game.index_of
        first, *others = self.team.ranked()
        lead_s = self._lead_s(first)
        orders = {index_of(first): Order(self._first_stance(first, lead_s))}
        orders |= {index_of(other): Order(Stance.DEFENSE, Job.SUPPORT) for other in others}
        if others:
            last = self.team.last_back(others)
            orders[index_of(last)] = Order(Stance.DEFENSE, Job.LAST_BACK)
            second = next((other for other in others if other is not last), None)
            upfield = self.game.depth(self.game.intercepts[first.id].pos) > PAIR_DEPTH_UU
            if second and upfield and lead_s > SURE_LEAD_S:
                orders |= pairs.plan(self.game, self.switches, first, second, lead_s, self.orders)
        return orders

    def _lead_s(self, player: Player) -> float:
        game = self.game
        claim = game.claim_of(player)
        if claim and claim.seconds is not None:
            return game.claimed_lead_s(claim.seconds)
        return game.rival_intercept.seconds - game.intercepts[player.id].seconds

    def _first_stance(self, first: Player, lead_s: float) -> Stance:
        game, ball = self.game, self.game.intercepts[first.id].pos
        if lead_s < 0.0:
            return Stance.PREEMPTIVE_DEF
        lined_up = (ball - first.car.pos).dot(game.their_net - ball) > 0.0
        return Stance.ATTACK if lined_up or game.depth(ball) > BACK_WALL_Y else Stance.CLEAR

    def _with_pads(self, orders: Orders) -> Orders:
        """Send the Capitães that can be spared for boost, each to a pad of its own."""
        game, pads = self.game, self.game.called_pads()
        given = {index: order for index, order in orders.items() if game.crew.is_member(index)}
        for index, order in sorted(given.items()):
            view = game.seen_by(game.packet.players[index])
            others = {pad for other, pad in pads.items() if other != index}
            view.reserved = others if self.switches.reserved_pads else set()
            if order.stance is Stance.BOOST or _can_be_spared(view, order, index in pads):
                pad = pads[index] if pads.get(index) in view.pads_within(0.0) else best_big_pad(view)
                if pad:
                    pads[index], given[index] = pad, Order(Stance.BOOST, target=game.seat.pads.index(pad))
                elif order.stance is Stance.BOOST:
                    given[index] = formations.KEEP_NET
        return given


def _can_be_spared(view: CrewInfo, order: Order, already_going: bool) -> bool:
    if order.stance is not Stance.DEFENSE or view.is_kickoff:
        return False
    return ask.can_be_spared_to_refuel(view, order.job is Job.LAST_BACK, already_going)
