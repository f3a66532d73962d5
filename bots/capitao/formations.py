"""Where the cars that do not take a kickoff go."""

from bots.capitao.orders import Job, Order, Stance
from common.game_info import GameInfo

Formation = tuple[Order, ...]  # from the second nearest car to the farthest

FOLLOW_UP, KEEP_NET = Order(Stance.DEFENSE, Job.FOLLOW_UP), Order(Stance.DEFENSE, Job.KEEP_NET)
REFUEL = Order(Stance.BOOST)
PRESS: Formation = (FOLLOW_UP, REFUEL, KEEP_NET)
GUARD: Formation = (FOLLOW_UP, KEEP_NET, REFUEL)
PLAIN: Formation = (REFUEL, KEEP_NET, REFUEL)
HEAD_STARTS = {PRESS: 3, GUARD: 1, PLAIN: 0}  # goals, so that one piece of bad luck changes nothing
KICKOFF_OUTCOME_S = 16.0  # long enough to count the counter-attack


class Formations:
    """Takes the formation with the best goal difference from kickoffs so far."""

    def __init__(self, game: GameInfo) -> None:
        self.game = game
        self.current = PRESS
        self._goal_difference = dict(HEAD_STARTS)
        self._kickoff_s = -KICKOFF_OUTCOME_S
        self._lead = 0  # at the last kickoff

    def watch(self) -> None:
        packet, team = self.game.packet, self.game.seat.team
        lead = packet.score[team] - packet.score[1 - team]
        if lead != self._lead and packet.time - self._kickoff_s < KICKOFF_OUTCOME_S:
            self._goal_difference[self.current] += lead - self._lead
            self.current = max(HEAD_STARTS, key=self._goal_difference.__getitem__)
        self._lead = lead
        if self.game.is_kickoff:
            self._kickoff_s = packet.time
