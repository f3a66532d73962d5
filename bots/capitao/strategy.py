"""Layer 2: how a Marujo turns its stance into a Play. Most urgent first."""

from bots.capitao import lanes, plays
from bots.capitao.crew_info import CrewInfo
from bots.capitao.orders import ON_THE_BALL, Job, Stance
from bots.capitao.pecking import PeckingOrder
from common.on_the_ball import on_the_ball
from common.playmaker import Choice
from common.plays.clears import Clear, Save
from common.plays.jumps import Evade
from common.plays.kickoffs import choose_kickoff
from common.plays.play import Play
from common.plays.positioning import GoToNet, Setup
from common.plays.recovery import Recovery
from common.plays.strikes import Strike
from common.plays.teamwork import FollowUp, GiveWay
from common.plays.utility import FULL_BOOST, Demolish
from common.tactics import questions as ask
from common.tactics.boost import will_be_there
from common.tactics.crowding import is_crowding_a_teammate, would_meet_a_teammate

SAVER_LEAD_S = 0.3  # over every teammate, to save without an order
PLAYS: dict[Job, type[Play]] = {
    Job.RECEIVE: plays.Receive,
    Job.REBOUND: plays.Rebound,
    Job.SCREEN: plays.Screen,
    Job.BLOCK: plays.Block,
    Job.MARK: plays.Mark,
    Job.KEEP_NET: GoToNet,
    Job.LAST_BACK: plays.LastBack,
}


def choose_play(game: CrewInfo, team: PeckingOrder, current: Play | None) -> Choice:
    """The reason is empty when the order alone explains the Play."""
    stance, job, _ = game.order
    if game.is_kickoff:
        return _at_kickoff(game, team)
    if ask.about_to_be_demolished(game):
        return Choice("about to be hit", Evade)
    if stance in ON_THE_BALL and not would_meet_a_teammate(game):
        return _with_the_ball(game, team, current)
    if _only_we_can_save(game):
        return Choice("ball going in", Save)
    if not game.me.on_ground:
        return Choice("in the air", Recovery)
    if stance in ON_THE_BALL or is_crowding_a_teammate(game):
        return Choice("giving way", GiveWay)
    if team.switches.lanes and lanes.ball_in_our_lane(game, isinstance(current, plays.GoRound)):
        return Choice("ball called", GiveWay if lanes.must_brake(game) else plays.GoRound)
    if _has_a_pad_to_fetch(game):
        return Choice("", plays.RefuelAsOrdered)
    if job is Job.LAST_BACK and ask.ball_is_dangerous(game):
        return Choice("under attack", GoToNet)
    if job not in (Job.LAST_BACK, Job.KEEP_NET) and ask.can_demolish_in_passing(game):
        return Choice("opponent in the way", Demolish)
    return Choice("", PLAYS.get(job, Setup))


def _at_kickoff(game: CrewInfo, team: PeckingOrder) -> Choice:
    """The packet says who takes it. Orders only place the rest."""
    if team.kickoff_order()[0] is game.player:
        return Choice("", choose_kickoff(game))
    if _has_a_pad_to_fetch(game):
        return Choice("", plays.RefuelAsOrdered)
    overtaken = game.order.stance is Stance.KICKOFF
    return Choice("", FollowUp if overtaken or game.order.job is Job.FOLLOW_UP else GoToNet)


def _with_the_ball(game: CrewInfo, team: PeckingOrder, current: Play | None) -> Choice:
    choice = on_the_ball(game, current, team.has_cover)
    if choice.play is Strike and game.order.stance is Stance.CLEAR:
        return choice._replace(play=Clear)
    if choice.play is Strike and game.order.job is Job.CENTRE:
        return choice._replace(play=plays.Centre)
    return choice


def _has_a_pad_to_fetch(game: CrewInfo) -> bool:
    """An order outlives its pad by the time that the next takes to come."""
    stance, _, pad = game.order
    return stance is Stance.BOOST and game.me.boost < FULL_BOOST and will_be_there(game, game.seat.pads[pad])


def _only_we_can_save(game: CrewInfo) -> bool:
    if not ask.ball_is_going_in(game):
        return False
    others_s = min([game.soonest_claim_s, *(game.intercepts[mate.id].seconds for mate in game.teammates)])
    return game.my_intercept.seconds < min(game.concede_s, others_s - SAVER_LEAD_S)
