"""A training run: the actors play a round while the learner learns from the one before."""

import random
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import torch
from pydantic import BaseModel
from torch.utils.tensorboard import SummaryWriter

from bots.neurocket.checkpoint import Checkpoint, load_checkpoint
from bots.neurocket.network import Network
from common.checking import checked
from training.dqn.actor import Actor, Round
from training.dqn.actors import Actors
from training.dqn.experience import joined
from training.dqn.games import EARLIER
from training.dqn.learner import Learner
from training.dqn.run_folder import KEPT_EARLIER, RunFolder, save
from training.dqn.settings import Settings
from training.report.page import write_learning_curve

SAVE_EVERY_S = 5.0
LAST_EVALUATION_SHARE = 0.25  # of `evaluate_every`: a run's last steps are judged if there are this many


class Evaluation(BaseModel):
    steps: int
    cpu_seconds: float
    against_judge: tuple[int, int]  # goals for and against
    against_best: tuple[int, int] | None  # None until there is a best that has earned it
    kept: bool


class Progress(BaseModel):
    """What a run knows beyond its network and optimiser. Stored in `latest.npz`."""

    seed: int
    cpu_seconds: float = 0.0
    has_best: bool = False  # until then, best.npz is simply the latest
    best_margin: int | None = None  # of goals against the judge
    evaluations: list[Evaluation] = []


class Trainer:
    def __init__(
        self, folder: RunFolder, settings: Settings, learner: Learner, progress: Progress, steps: int
    ) -> None:
        self.progress, self.steps = progress, steps
        self._folder, self.settings, self._learner = folder, settings, learner
        self._cpu_before_s, self._actors_cpu_s = progress.cpu_seconds, 0.0
        self._network = learner.network.export()
        self._optimiser = learner.optimiser_arrays()
        self._best = load_checkpoint(folder.best).network if folder.best.exists() else self._network
        earlier = [load_checkpoint(file).network for file in folder.earlier_files()]
        self._earlier = deque(earlier or [self._network], KEPT_EARLIER)
        self._rng = random.Random(f"{progress.seed} {steps}")
        self.save()
        self._log = SummaryWriter(str(folder.tensorboard), purge_step=steps + 1, flush_secs=10)

    def rounds(self, actors: Actors) -> Iterator[None]:
        """Yields after each round, without end."""
        tickets = actors.ask(Actor.play_round, self._network, self._rng.choice(self._earlier))
        while True:
            rounds = actors.answers(tickets)
            tickets = actors.ask(Actor.play_round, self._network, self._rng.choice(self._earlier))
            self._learn(rounds)
            if self._unjudged_steps >= self.settings.evaluate_every:
                self._evaluate(actors)
            if time.monotonic() > self._saved_s + SAVE_EVERY_S:
                self.save()
            yield

    def finish(self, actors: Actors) -> None:
        if self._unjudged_steps >= LAST_EVALUATION_SHARE * self.settings.evaluate_every:
            self._evaluate(actors)
        self._actors_cpu_s = sum(actors.answers(actors.ask(Actor.cpu_s)))

    def close(self) -> None:
        self.save()
        self._log.close()

    def save(self) -> None:
        """The state after the last whole round, so it is safe at any moment."""
        self.progress.cpu_seconds = self.cpu_seconds
        latest = replace(self._checkpoint(), progress=self.progress.model_dump(), optimiser=self._optimiser)
        save(self._folder.latest, latest)
        if not self.progress.has_best or not self._folder.best.exists():
            save(self._folder.best, self._checkpoint())
        self._saved_s = time.monotonic()

    @property
    def cpu_seconds(self) -> float:
        return round(self._cpu_before_s + time.process_time() + self._actors_cpu_s, 2)

    @property
    def _unjudged_steps(self) -> int:
        return self.steps - (self.progress.evaluations[-1].steps if self.progress.evaluations else 0)

    def _checkpoint(self) -> Checkpoint:
        return Checkpoint(self.settings.actions, self._network, self.settings.model_dump(), self.steps)

    def _learn(self, rounds: list[Round]) -> None:
        self._actors_cpu_s = sum(each.cpu_s for each in rounds)
        parts = [part for each in rounds for part in each.experience]
        if not parts:  # every car was at a kickoff
            return
        new = joined(parts)
        figures = self._learner.learn(new, self.steps)
        self._network, self._optimiser = self._learner.network.export(), self._learner.optimiser_arrays()
        self.steps += len(new.targets)
        figures["reward_per_step"] = sum(each.reward for each in rounds) / len(new.targets)
        figures["steps_per_cpu_second"] = self.steps / self.cpu_seconds
        for name, figure in figures.items():
            self._log.add_scalar(f"learning/{name}", figure, self.steps)

    def _evaluate(self, actors: Actors) -> None:
        """The network becomes the best if its goals against the best and against the judge add up to more."""
        progress, judge = self.progress, self.settings.judge

        def goals(network: Network, opponent: str) -> tuple[int, int]:
            seconds = self.settings.evaluation_s / actors.size
            scored, conceded = np.sum(
                actors.answers(actors.ask(Actor.evaluate, network, self._best, opponent, seconds)), 0
            ).tolist()
            return scored, conceded

        against_judge, against_best, kept = goals(self._network, judge), None, True
        margin = against_judge[0] - against_judge[1]
        if progress.has_best:
            if progress.best_margin is None:
                progress.best_margin = int(np.subtract(*goals(self._best, judge)))
            against_best = goals(self._network, EARLIER)
            kept = against_best[0] - against_best[1] + margin - progress.best_margin > 0
        if kept:
            self._best, progress.has_best, progress.best_margin = self._network, True, margin
            self._earlier.append(self._network)
            self._folder.promote(self._checkpoint())
        progress.evaluations.append(
            Evaluation(
                steps=self.steps,
                cpu_seconds=self.cpu_seconds,
                against_judge=against_judge,
                against_best=against_best,
                kept=kept,
            )
        )
        self.save()
        write_learning_curve(self._folder.curve, judge, progress.model_dump()["evaluations"])
        for name, score in (("judge", against_judge), ("best", against_best)):
            if score and sum(score):
                self._log.add_scalar(f"goal_share/{name}", score[0] / sum(score), self.steps)


def new_trainer(
    folder: RunFolder,
    settings: Settings,
    checkpoint: Checkpoint | None,
    resume: bool,
    seed: int,
    device: torch.device,
) -> Trainer:
    learner = Learner(settings, seed, device)
    if checkpoint:
        learner.network.load(checkpoint.network)
    if not (checkpoint and resume):
        return Trainer(folder, settings, learner, Progress(seed=seed, has_best=checkpoint is not None), 0)
    progress = checked(Progress, checkpoint.progress, folder.latest)
    if any(
        checkpoint.settings.get(name) != getattr(settings, name)
        for name in ("judge", "evaluation_s", "team_sizes")
    ):
        progress.best_margin = None
    learner.restore_optimiser(checkpoint.optimiser)
    return Trainer(folder, settings, learner, progress, checkpoint.steps)
