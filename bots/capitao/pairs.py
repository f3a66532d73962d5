"""Plans for two: what the second car does about a touch that the striker has called."""

from bots.capitao import spots
from bots.capitao.crew_info import CrewInfo
from bots.capitao.orders import Job, Order, Orders, Stance
from bots.capitao.settings import Switches
from common.physics.reach import drive_time, racer_of
from common.state import Player
from common.tactics.questions import SHOT_SPEED

SCREEN_DEPTH_UU = 5500.0  # of the ball; from further back, the keeper is up again before the shot arrives
BUMP_UU = 100.0
CENTRE_LEAD_S = 0.5
CENTRE_ANGLE_COSINE = 0.4  # of the ball from their goal's axis; any wider, and there is no shot
RECEIVER_RANGE_UU = 3000.0
CENTRE = Order(Stance.ATTACK, Job.CENTRE)


def plan(
    game: CrewInfo, switches: Switches, first: Player, second: Player, lead_s: float, standing: Orders
) -> Orders:
    """The orders that change; none if the second car is best left in support."""
    striker, helper = game.index_of(first), game.index_of(second)
    if switches.screens and (keeper := _keeper_in_reach(game, first, second)):
        return {helper: Order(Stance.DEFENSE, Job.SCREEN, game.index_of(keeper))}
    has_time = lead_s > CENTRE_LEAD_S or standing.get(striker) == CENTRE
    if switches.centres and game.crew.is_member(striker) and has_time and _can_centre(game, first, second):
        return {striker: CENTRE, helper: Order(Stance.DEFENSE, Job.RECEIVE)}
    path = game.shot_path()
    if path is None:
        return {}
    if spots.is_on_target(game, path):
        return {helper: Order(Stance.DEFENSE, Job.REBOUND)} if switches.rebounds else {}
    return {helper: Order(Stance.DEFENSE, Job.RECEIVE)} if switches.passes else {}


def _keeper_in_reach(game: CrewInfo, first: Player, second: Player) -> Player | None:
    """Their last car, if ours is upfield of the ball and can be on it before the shot is."""
    claim, ball = game.claim_of(first), game.intercepts[first.id].pos
    is_upfield = game.depth(second.car.pos) > game.depth(ball) > SCREEN_DEPTH_UU
    if claim is None or claim.seconds is None or not is_upfield or not game.opponents:
        return None
    keeper = min(game.opponents, key=lambda other: other.car.pos.distance(game.their_net))
    shot_s = claim.seconds + ball.distance(keeper.car.pos) / SHOT_SPEED
    ours_s = drive_time(racer_of(second.car, game.gravity), keeper.car.pos, BUMP_UU)
    return keeper if ours_s < shot_s else None


def _can_centre(game: CrewInfo, first: Player, second: Player) -> bool:
    from_net = (game.intercepts[first.id].pos - game.their_net).flat().unit()
    is_near = second.car.pos.distance(spots.centre(game)) < RECEIVER_RANGE_UU
    return abs(from_net.y) < CENTRE_ANGLE_COSINE and is_near
