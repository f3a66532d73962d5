"""Where to stand for a job."""

from bots.capitao.crew_info import CrewInfo
from common.game_info import GameInfo
from common.physics.constants import GOAL_LINE_Y
from common.physics.field import inside_field
from common.physics.maths import sign
from common.physics.path import BallPath, first_reachable
from common.state import Player
from common.tactics import places
from common.vec import Vec

BLOCK_GAP_UU = 2800.0
MARK_GAP_UU = 2400.0
KEEPER_GAP_UU = 7000.0
MARK_LOOKAHEAD_S = 0.5
RECEIVE_GAP_UU = 1500.0
CENTRE_UU = 1800.0  # from their goal line, as is the next
REBOUND_UU = 2800.0
ASIDE_UU = 800.0


def block(game: GameInfo) -> Vec:
    """Between our net and the opponent who has the ball."""
    return places.goal_side_of(game, game.rival_intercept.pos, BLOCK_GAP_UU)


def mark(game: GameInfo, opponent: Player) -> Vec:
    return places.goal_side_of(game, game.position_in(opponent, MARK_LOOKAHEAD_S), MARK_GAP_UU)


def last_back(game: CrewInfo) -> Vec:
    """Deeper behind a crew, whose second car goes forward on the striker's call and so covers nothing."""
    return places.behind_the_action(game, KEEPER_GAP_UU) if game.keeps_deep else places.last_back(game)


def centre(game: GameInfo) -> Vec:
    return game.their_net + Vec(0.0, -game.side * CENTRE_UU, 150.0)


def rebound(game: GameInfo) -> Vec:
    """In front of their net, and beside the line of a shot that comes from further back."""
    ball, spot = game.ball.pos, game.their_net + Vec(0.0, -game.side * REBOUND_UU, 0.0)
    if game.depth(ball) >= game.depth(spot):
        return spot._replace(x=0.2 * ball.x)
    line_x = ball.x * REBOUND_UU / abs(game.their_net.y - ball.y)
    return inside_field(spot._replace(x=line_x + sign(game.me.pos.x - line_x) * ASIDE_UU), places.WALL_MARGIN)


def is_on_target(game: GameInfo, path: BallPath) -> bool:
    return bool(path.rows[-1, 1] * game.side > GOAL_LINE_Y)


def receive(game: CrewInfo) -> Vec:
    """A run-up short of where the called touch will next be played, by us or by an opponent."""
    path = game.shot_path()
    if path is None:
        return places.support(game)
    cars = [game.me, *(opponent.car for opponent in game.opponents)]
    _, meeting = min(first_reachable(car, path, path.start_tick) for car in cars)
    spot = places.goal_side_of(game, meeting, RECEIVE_GAP_UU)
    return inside_field(Vec(0.75 * spot.x, spot.y, 0.0), places.WALL_MARGIN)
