"""What to do while a teammate plays the ball."""

from common.control.ground import bearing, drive_to
from common.physics.constants import THROTTLE_MAX_SPEED
from common.physics.maths import clamp, sign
from common.plays.play import Play, Steps
from common.state import Controls
from common.vec import Vec


class FollowUp(Play):
    """Roll up behind the kickoff without boost, to be first to wherever the ball drops."""

    WAIT_UU, SPEED_PER_UU = 1100.0, 1.5
    ASIDE_UU = 600.0  # from the middle, away from the taker, who lands between us and the ball

    def run(self) -> Steps:
        game = self.game
        taker = min(game.teammates, key=lambda mate: mate.car.pos.length(), default=game.player)
        x = -sign(taker.car.pos.x) * self.ASIDE_UU
        while game.is_kickoff:
            distance = game.me.pos.length()
            self.target = Vec(x, -game.side * distance / 2, 0.0)
            speed = clamp((distance - self.WAIT_UU) * self.SPEED_PER_UU, 0.0, THROTTLE_MAX_SPEED)
            yield drive_to(game.me, self.target, speed, False, False)
        return True


class GiveWay(Play):
    """Brake, and turn away from a ball that is a teammate's."""

    ROLLING_SPEED = 300.0

    def run(self) -> Steps:
        game = self.game
        while True:
            speed = game.me.vel.dot(game.me.forward)
            throttle = -sign(speed) if abs(speed) > self.ROLLING_SPEED else 0.0
            yield Controls(throttle, steer=-sign(bearing(game.me, game.ball.pos)))
