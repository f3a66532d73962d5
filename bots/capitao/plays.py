"""Layer 3: the few Plays that make sense only under orders. All others are Primus's."""

from bots.capitao import lanes, spots
from bots.capitao.crew_info import CrewInfo
from common.control.ground import drive_to
from common.physics.constants import MAX_SPEED, THROTTLE_MAX_SPEED
from common.plays.play import Play, Steps
from common.plays.positioning import GeneralDefense, Setup
from common.plays.strikes import Strike
from common.plays.utility import Refuel
from common.tactics import places
from common.vec import Vec


class Centre(Strike):
    """Play the ball across their net, to a receiver."""

    def __init__(self, game: CrewInfo) -> None:
        super().__init__(game, spots.centre(game))


class Receive(Setup):
    """Set off for a teammate's pass before it is hit."""

    game: CrewInfo

    def place(self) -> Vec:
        return spots.receive(self.game)


class Rebound(Setup):
    """Follow a teammate's shot in, for whatever comes back."""

    def place(self) -> Vec:
        return spots.rebound(self.game)


class Screen(Play):
    """Drive into their keeper while a teammate shoots."""

    game: CrewInfo

    def run(self) -> Steps:
        game = self.game
        while 0 <= game.order.target < len(game.packet.players):
            keeper = game.packet.players[game.order.target]
            seconds = game.me.pos.distance(keeper.car.pos) / max(game.me.vel.length(), THROTTLE_MAX_SPEED)
            self.target = game.position_in(keeper, seconds).flat()
            yield drive_to(game.me, self.target, MAX_SPEED + 1.0, False, True)
        return False


class GoRound(Play):
    """Pass wide of a ball that a teammate has called."""

    game: CrewInfo

    def run(self) -> Steps:
        game = self.game
        self.target = game.me.pos + game.me.vel
        while True:
            if encounter := lanes.ball_in_our_lane(game, True):
                self.target = lanes.way_round(game, encounter.pos)
            yield drive_to(game.me, self.target, MAX_SPEED, False, False)


class LastBack(GeneralDefense):
    game: CrewInfo

    def place(self) -> Vec:
        return spots.last_back(self.game)


class Block(Setup):
    def place(self) -> Vec:
        return spots.block(self.game)


class Mark(Setup):
    """Stay goal-side of an opponent who could take a pass."""

    game: CrewInfo

    def place(self) -> Vec:
        players, index = self.game.packet.players, self.game.order.target
        return (
            spots.mark(self.game, players[index]) if 0 <= index < len(players) else places.support(self.game)
        )


class RefuelAsOrdered(Refuel):
    """Fetch the pad that the leader has reserved for us."""

    def __init__(self, game: CrewInfo) -> None:
        super().__init__(game, game.seat.pads[game.order.target])
