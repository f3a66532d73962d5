"""Keeping the best plan in hand while the car drives: search, rehearse, correct."""

from statistics import fmean

from common.game_info import GameInfo
from common.physics.car import step_car
from common.physics.constants import TICK_RATE
from common.physics.path import ball_at
from common.physics.rehearsal import BEAT, Outcome, Rival
from common.planning.appraisal import MISS, appraise
from common.planning.candidates import variation
from common.planning.plan import FOLLOW_THROUGH_TICKS, Plan, pilot, pilot_of
from common.planning.rivals import CONTEST_HORIZON_TICKS, rival_guesses
from common.planning.rollout import LATE_TICKS
from common.planning.scene import Intent, Scene
from common.planning.search import NO_PLAN, search
from common.state import NEUTRAL, Car, Controls
from common.vec import ZERO

REHEARSAL_HORIZON_TICKS = 200  # further off than this, the quick model is as good
STALE_TICKS = 3 * BEAT
YOUNG_TICKS = 5 * BEAT  # a plan this new is searched for harder
SCRAMBLE_TICKS = 6 * BEAT  # for both cars to have had their touch
FLICK_RECOVERY_TICKS = 150
MAX_CHALLENGERS = 3
OUTSIDER_PLANS = 60
SAME_BALL_UU = 70.0
WORTH_SWITCHING = 0.003  # goals


def scene_of(game: GameInfo, intent: Intent, car: Car, tick: int) -> Scene:
    split = 1 + len(game.teammates)
    rival_tick = game.tick + round(game.rival_intercept.seconds * game.settings.rival_slowness * TICK_RATE)
    if game.carrier and not game.carrier.car.on_ground:  # its touch is already in the ball's path
        rival_tick = game.tick + FLICK_RECOVERY_TICKS
    teammates, opponents = game.racers[1:split], game.racers[split:]
    hitbox, path = game.player.hitbox, game.ball_path
    return Scene(tick, car, hitbox, game.side, path, teammates, opponents, rival_tick, intent, game.settings)


class Planner:
    """Decides on every beat, and searches on the ticks between, so that no tick is long."""

    def __init__(self, game: GameInfo, intent: Intent) -> None:
        self.game = game
        self.intent = intent
        self.plan = NO_PLAN
        self.score = MISS
        self._controls = NEUTRAL
        self._next_beat = self._began = game.tick
        self._scene: Scene | None = None  # for the next beat
        self._proposal, self._proposal_score = NO_PLAN, MISS
        self._outsider, self._outsider_plans = NO_PLAN, 0
        self._ball_at_contact = ZERO
        self._rivals: list[Rival] = []
        self._outcomes: list[Outcome] = []  # of the plan's last rehearsal
        self._rehearsed_tick = 0
        self._credit = 0.0  # simulated ticks that may be spent

    @property
    def will_touch(self) -> bool:
        return self.score > MISS

    def consider(self, plan: Plan) -> None:
        """Let the search go on from a plan that was found elsewhere."""
        self._outsider, self._outsider_plans = plan, OUTSIDER_PLANS // 2

    def step(self, may_change: bool = True) -> Controls:
        game = self.game
        if game.tick >= self._next_beat:
            self._next_beat = game.tick + BEAT - (game.tick - self._next_beat) % BEAT
            if may_change:
                self._choose(scene_of(game, self.intent, game.me, game.tick))
            self._controls, self._scene = pilot(game.me, self.plan, game.tick, game.gravity), None
        elif may_change:
            if self._scene is None:
                car = step_car(game.me, self._controls, self._next_beat - game.tick, game.gravity)
                self._scene = scene_of(game, self.intent, car, self._next_beat)
            self._search(
                self._scene, 3.0 if game.tick - self._began < YOUNG_TICKS or not self.will_touch else 1.0
            )
        return self._controls

    def _search(self, scene: Scene, effort: float) -> None:
        plans = round(scene.settings.search_plans * min(effort * self.intent.effort, 4.0))
        seed, polish = self._seed, plans // 4
        self._proposal, self._proposal_score = search(scene, self._proposal, 0, polish, seed)

        # A fresh plan seldom beats a polished one at once, so an outsider gets a few rounds of its own.
        if self._outsider_plans >= OUTSIDER_PLANS:
            self._outsider, self._outsider_plans = NO_PLAN, 0
        fresh = min(max(OUTSIDER_PLANS // 2 - self._outsider_plans, 0), plans - polish)
        self._outsider, score = search(scene, self._outsider, fresh, plans - polish - fresh, seed + 1)
        self._outsider_plans += plans - polish
        if score > self._proposal_score + WORTH_SWITCHING:
            self._proposal, self._proposal_score = self._outsider, score

    def _choose(self, scene: Scene) -> None:
        if self._follow_ball(scene):
            self._search(scene, 4.0)
        elif self._scene is None:  # packets are too sparse to search between beats
            self._search(scene, 3.0)
        if not self._outcomes:
            self._adopt(scene, self._proposal, self._proposal_score, [])

        rivals = rival_guesses(self.game, self.plan.contact_tick) if scene.settings.contest_effort else []
        if bool(rivals) != bool(self._rivals):
            self._outcomes = []
        self._rivals = rivals
        allowance = scene.settings.rehearsal_ticks * BEAT * (scene.settings.contest_effort if rivals else 1.0)
        self._credit = min(self._credit + allowance, 1.5 * allowance)
        if self.plan.contact_tick - scene.tick > REHEARSAL_HORIZON_TICKS or (
            self.game.carrier and not rivals
        ):
            self._outcomes = []
        elif self._credit > 0.0:
            self._rehearse(scene)

    def _follow_ball(self, scene: Scene) -> bool:
        """Move the plan with a small change in the ball's path. True if it needs making afresh."""
        drift = ball_at(scene.path, self.plan.contact_tick).pos - self._ball_at_contact
        if drift.length() > SAME_BALL_UU or scene.tick > self.plan.contact_tick + LATE_TICKS:
            self._outcomes, self._began, self._outsider_plans = [], scene.tick, OUTSIDER_PLANS
            return True
        if drift != ZERO:
            self._ball_at_contact += drift
            moved = self.plan._replace(spot=self.plan.spot + drift)
            self.plan, self._proposal = moved, moved if self._proposal == self.plan else self._proposal
        return False

    def _rehearse(self, scene: Scene) -> None:
        if not self._outcomes or scene.tick - self._rehearsed_tick >= STALE_TICKS:
            self._outcomes, self._rehearsed_tick = self._play_out(self.plan), scene.tick
        self.score = self._worth(scene, self._outcomes)
        horizon = CONTEST_HORIZON_TICKS if self._rivals else REHEARSAL_HORIZON_TICKS
        for attempt in range(MAX_CHALLENGERS):
            if self._credit <= 0.0:
                return
            challenger = self._proposal
            promising = self._rivals or self._proposal_score > self.score + WORTH_SWITCHING
            if challenger == self.plan or not promising:
                size = 0.25 if self.will_touch and not self._rivals else 0.6
                challenger = variation(scene, self.plan, size, self._seed + attempt)
            elif challenger.contact_tick - scene.tick > horizon:
                if self._rivals:
                    self._proposal = self.plan
                else:
                    self._adopt(scene, challenger, self._proposal_score, [])
                return
            outcomes = self._play_out(challenger)
            score = self._worth(scene, outcomes)
            if score > self.score + WORTH_SWITCHING:
                self._adopt(scene, challenger, score, outcomes)
            self._proposal = self.plan

    def _worth(self, scene: Scene, outcomes: list[Outcome]) -> float:
        return fmean(appraise(scene, outcome, bool(self._rivals)) for outcome in outcomes)

    def _adopt(self, scene: Scene, plan: Plan, score: float, outcomes: list[Outcome]) -> None:
        self.plan, self.score, self._outcomes, self._rehearsed_tick = plan, score, outcomes, scene.tick
        self._ball_at_contact = ball_at(scene.path, plan.contact_tick).pos

    def _play_out(self, plan: Plan) -> list[Outcome]:
        """Once alone, or once against each guess at the opponent."""
        rehearsal, stage, driver = self.game.rehearsal, self.game.stage, pilot_of(plan, self.game.gravity)
        spent, contact_tick = rehearsal.ticks_simulated, plan.contact_tick
        outcomes = [
            rehearsal.run(stage, driver, contact_tick + SCRAMBLE_TICKS, None, rival) for rival in self._rivals
        ]
        outcomes = outcomes or [rehearsal.run(stage, driver, contact_tick + LATE_TICKS, FOLLOW_THROUGH_TICKS)]
        self._credit -= rehearsal.ticks_simulated - spent
        return outcomes

    @property
    def _seed(self) -> int:
        return self.game.tick * MAX_CHALLENGERS % 2**31
