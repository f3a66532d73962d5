"""Keeping out of the way of a touch that a teammate has called."""

from bots.capitao.crew_info import CrewInfo
from common.game_info import Intercept
from common.physics.constants import TICK_RATE
from common.physics.field import inside_field
from common.physics.path import position_near
from common.vec import Vec

BERTH_UU = 800.0
LANE, WIDE_LANE = (700.0, 0.6), (1000.0, 0.2)  # how near the ball, and the cosine of our course to it
LOOKS, LOOK_S = 9, 0.14  # as far ahead as a flip would commit us
AFTER_THE_TOUCH_S = 0.3
MOVING_SPEED = 400.0
BRAKING_S = 0.2  # any sooner, and steering is not enough


def ball_in_our_lane(game: CrewInfo, already_going: bool) -> Intercept | None:
    """When and where, on our present course, we would come upon a ball that a teammate has called."""
    car, speed = game.me, game.me.vel.length()
    if speed < MOVING_SPEED or not any(map(game.claim_of, game.teammates)):
        return None
    near_uu, cosine = WIDE_LANE if already_going else LANE
    touch_s = game.soonest_claim_s
    for look in range(LOOKS):
        seconds = look * LOOK_S
        if seconds > touch_s + AFTER_THE_TOUCH_S:
            break
        ball = position_near(game.ball_path, game.tick + round(min(seconds, touch_s) * TICK_RATE))
        to_ball = ball - (car.pos + car.vel * seconds)
        if to_ball.length() < near_uu and car.vel.dot(to_ball.unit()) > cosine * speed:
            return Intercept(seconds, ball)
    return None


def must_brake(game: CrewInfo) -> bool:
    encounter = ball_in_our_lane(game, False)
    return encounter is not None and encounter.seconds < BRAKING_S


def way_round(game: CrewInfo, ball: Vec) -> Vec:
    """A point beside the ball: on the side that we are already passing, unless a wall is there."""
    ahead = (ball - game.me.pos).flat().unit()
    aside = Vec(-ahead.y, ahead.x, 0.0) * BERTH_UU
    sides = sorted((aside, -aside), key=lambda side: -side.dot(game.me.vel))
    points = [ball.flat() + side for side in sides]
    return min(points, key=lambda point: point.distance(inside_field(point, 0.0)))
