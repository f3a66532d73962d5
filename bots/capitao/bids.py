"""What each car could make of the ball, so that the leader can give it to the best and not the nearest."""

from bots.capitao import tmcp
from bots.capitao.crew_info import CrewInfo
from common.physics.constants import TICK_S
from common.planning.appraisal import MISS
from common.planning.planner import scene_of
from common.planning.scene import Intent
from common.planning.search import NO_PLAN, search
from common.plays.play import Play
from common.plays.strikes import Strike

FRESH_PLANS, VARIED_PLANS = 12, 18  # in each round
LEAST_ROUNDS = 2  # before a bid means anything
HOPELESS_S = 0.3  # behind the first opponent


class Bidder:
    """Searches the quick model for a touch while its car does something else."""

    def __init__(self, game: CrewInfo) -> None:
        self.game = game
        self.plan, self._worth, self._rounds = NO_PLAN, MISS, 0
        self._turn_s = game.crew.turn_s

    def search(self, play: Play | None) -> None:
        """One round."""
        game = self.game
        is_open = game.lead_s > -HOPELESS_S and game.me.on_ground and not game.is_kickoff and not game.carrier
        if self._turn_s != game.crew.turn_s or not is_open:
            self.plan, self._worth, self._rounds, self._turn_s = NO_PLAN, MISS, 0, game.crew.turn_s
        if isinstance(play, Strike):
            self.plan, self._worth = play.planner.plan, play.planner.score
            self._rounds += 1
        elif is_open and game.teammates:
            scene = scene_of(game, Intent(), game.me, game.tick)
            self.plan, self._worth = search(scene, self.plan, FRESH_PLANS, VARIED_PLANS, game.tick % 2**31)
            self._rounds += 1

    @property
    def bid(self) -> tmcp.Bid | None:
        game = self.game
        if self._rounds < LEAST_ROUNDS or self._turn_s != game.crew.turn_s:
            return None
        time = game.packet.time + (self.plan.contact_tick - game.tick) * TICK_S
        return tmcp.Bid(worth=round(max(self._worth, MISS), 2), time=round(time, 2))
