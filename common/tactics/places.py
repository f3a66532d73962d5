"""Where to stand."""

from common.game_info import GameInfo, Intercept
from common.physics.field import inside_field
from common.physics.maths import clamp, ramp, sign
from common.vec import Vec

WALL_MARGIN = 450.0
FAR_POST_X = 450.0
GOAL_MOUTH_DEPTH = 150.0


def action(game: GameInfo) -> Vec:
    """Where the ball will next be played by another car."""
    others = [game.intercepts[player.id] for player in game.teammates + game.opponents]
    return min(others, default=game.my_intercept).pos.flat()


def far_post(game: GameInfo) -> Vec:
    return game.own_net + Vec(-sign(game.ball.pos.x) * FAR_POST_X, game.side * GOAL_MOUTH_DEPTH, 0.0)


def goal_side_of(game: GameInfo, point: Vec, gap: float) -> Vec:
    """`gap` from a point towards our net, or in the net's mouth if that is nearer."""
    home = game.own_net + Vec(clamp(0.1 * point.x, -200.0, 200.0), game.side * GOAL_MOUTH_DEPTH, 0.0)
    to_home = home - point.flat()
    if to_home.length() < gap + WALL_MARGIN:
        return home
    return inside_field(point.flat() + to_home.unit() * gap, WALL_MARGIN)


def threat(game: GameInfo) -> Intercept:
    """When and where the opponent will next shoot from, looking at least a little way ahead."""
    seconds, pos = game.rival_intercept
    ahead_s = max(game.settings.look_ahead_s - seconds, 0.0)
    if game.rival and ahead_s:
        pos = inside_field(pos + (game.ball.vel + game.rival.car.vel) * (ahead_s / 2), 0.0)
    return Intercept(seconds + ahead_s, pos.flat())


def shadow(game: GameInfo) -> Vec:
    """On the line of the shot, and further off the less boost we have to chase one with."""
    settings, pos = game.settings, threat(game).pos
    gap = settings.shadow_gap_uu + settings.empty_gap_uu * ramp(game.me.boost, 50.0, 0.0)
    return goal_side_of(game, pos, gap + settings.shadow_gap_share * pos.distance(game.own_net))


def support(game: GameInfo) -> Vec:
    """Behind the attack and towards the middle, where the next chance comes."""
    spot = goal_side_of(game, action(game), game.settings.support_gap_uu)
    x = spot.x * 0.6 if game.depth(spot) > 1000.0 else sign(game.ball.pos.x) * 700.0
    return Vec(x, spot.y if game.depth(spot) > 1000.0 else game.own_net.y + game.side * 700.0, 0.0)


def last_back(game: GameInfo) -> Vec:
    settings = game.settings
    gap = (
        settings.last_back_gap_uu
        if len(game.teammates) > 1
        else (settings.last_back_gap_uu + settings.support_gap_uu) / 2
    )
    return behind_the_action(game, gap)


def behind_the_action(game: GameInfo, gap: float) -> Vec:
    spot = goal_side_of(game, action(game), gap)
    return Vec(spot.x * 0.7, spot.y, 0.0)


def is_goal_side(game: GameInfo, pos: Vec) -> bool:
    return pos.distance(game.own_net) < game.ball.pos.distance(game.own_net)


def is_needed_back(game: GameInfo, place: Vec) -> bool:
    """Whether we are upfield of our place, with no teammate covering it."""
    behind = game.depth(game.me.pos) - game.depth(place)
    return behind > 800.0 and not any(
        game.depth(mate.car.pos) < game.depth(place) + 500.0 for mate in game.teammates
    )
