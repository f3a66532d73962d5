"""Keeping out of the way of a touch that a teammate has called."""

from collections.abc import Iterator

from bots.capitao.crew_info import CrewInfo
from common.game_info import Intercept
from common.physics.constants import TICK_RATE
from common.physics.field import inside_field
from common.physics.path import position_near
from common.vec import Vec

BERTH_UU = 800.0
LANE, WIDE_LANE = (700.0, 0.6), (1000.0, 0.2)  # how near the ball, and the cosine of our course to it
LOOKS_S = tuple(0.1 * look for look in range(13))  # as far ahead as a flip would commit us
AFTER_THE_TOUCH_S = 0.6  # for which the striker follows the ball, and cannot stop
MOVING_SPEED = 400.0
BRAKING_S = 0.2  # any sooner, and steering is not enough


def ball_in_our_lane(game: CrewInfo, already_going: bool) -> Intercept | None:
    """When and where our course would meet a teammate's ball, before its touch or just after."""
    car, speed = game.me, game.me.vel.length()
    if speed < MOVING_SPEED:
        return None
    near_uu, cosine = WIDE_LANE if already_going else LANE
    for seconds, ball in _called_flight(game):
        to_ball = ball - (car.pos + car.vel * seconds)
        if to_ball.length() < near_uu and car.vel.dot(to_ball.unit()) > cosine * speed:
            return Intercept(seconds, ball)
    return None


def _called_flight(game: CrewInfo) -> Iterator[Intercept]:
    """The ball in the next moments, for as long as it is a teammate's."""
    touch_s, after = game.soonest_claim_s, game.shot_path()
    if not any(map(game.claim_of, game.teammates)):
        age_s = game.crew_touch_age_s
        if age_s > AFTER_THE_TOUCH_S:
            return
        touch_s, after = -age_s, game.ball_path
    for seconds in LOOKS_S:
        if seconds > touch_s + AFTER_THE_TOUCH_S:
            return
        path, at_s = after, seconds
        if path is None or seconds < touch_s:
            path, at_s = game.ball_path, min(seconds, touch_s)
        yield Intercept(seconds, position_near(path, game.tick + round(at_s * TICK_RATE)))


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
