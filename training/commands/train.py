"""`rlfleet train`"""

import math
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from common.errors import InputError
from training.commands import options

if TYPE_CHECKING:
    from training.dqn.actors import Actors
    from training.dqn.trainer import Trainer

DEFAULT_MINUTES = 7.5
CORES_PER_LEARNER_THREAD = 6


def train(
    out: options.Out,
    minutes: Annotated[
        float | None, typer.Option(help=f"Stop after this much wall time.  [default: {DEFAULT_MINUTES}]")
    ] = None,
    steps: Annotated[int | None, typer.Option(min=1, help="Stop after this many more agent steps.")] = None,
    actions: options.ActionSet = None,
    config: options.Config = None,
    init: Annotated[Path | None, typer.Option(metavar="FILE", help="Start from this checkpoint.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on with the run in DIR.")] = False,
    seed: options.Seed = 0,
    device: Annotated[str, typer.Option(help="Where the learner runs: cpu, cuda, cuda:1...")] = "cpu",
    jobs: options.Jobs = None,
    ray: options.Ray = None,
    as_json: options.Json = False,
) -> None:
    """Train Neurocket."""
    began = time.monotonic()
    options.needs_train_extra("Training", "torch", "tensorboard", "filelock", "rlgym.api")
    if minutes is not None and not 0 < minutes < math.inf:
        raise InputError(f"--minutes must be above 0, not {minutes:g}.")
    if init and resume:
        raise InputError("--init starts a new run and --resume goes on with an old one. Choose one.")
    seconds = 60 * (minutes or (math.inf if steps else DEFAULT_MINUTES))

    from training.cluster import check_address
    from training.dqn.actors import cluster_actors, local_actors
    from training.dqn.beginning import begin
    from training.dqn.run_folder import RunFolder

    folder = RunFolder.at(out.expanduser())
    options.writable_file(folder.best)
    folder.check(resume)
    source = folder.latest if resume else init and init.expanduser()
    settings, checkpoint = begin(source, resume, config and config.expanduser(), actions)
    if ray:
        check_address(ray)
    cores = options.local_jobs(None if ray else jobs)

    from training.dqn.learner import torch_device
    from training.dqn.trainer import new_trainer

    where = torch_device(device, threads=cores if ray else 1 + cores // CORES_PER_LEARNER_THREAD)
    actors_seed = f"{seed} {checkpoint.steps if checkpoint else 0}"
    crew = (
        cluster_actors(ray, jobs, settings, actors_seed)
        if ray
        else local_actors(cores, settings, actors_seed)
    )
    with (
        crew as actors,
        folder.claimed(resume),
        closing(new_trainer(folder, settings, checkpoint, resume, seed, where)) as trainer,
    ):
        try:
            _run(trainer, actors, steps or math.inf, began, seconds)
        except KeyboardInterrupt:
            advice = f'To go on: rlfleet train --out "{out}" --resume'
            options.console(stderr=True).print(
                f"Stopped at {trainer.steps:,} steps. {advice}", soft_wrap=True
            )
            raise

    if as_json:
        options.print_json(
            {"steps": trainer.steps, "best": str(folder.best)}
            | trainer.progress.model_dump(include={"cpu_seconds", "evaluations"})
        )
    else:
        options.console().print(f"{_caption(trainer)}. The best is {folder.best}", soft_wrap=True)


def _run(trainer: "Trainer", actors: "Actors", steps: float, began: float, seconds: float) -> None:
    first_step = trainer.steps
    with options.progress(1.0) as show:
        for _ in trainer.rounds(actors):
            done = max((trainer.steps - first_step) / steps, (time.monotonic() - began) / seconds)
            show(min(done, 1.0), _caption(trainer))
            if done >= 1.0:
                break
        trainer.finish(actors)


def _caption(trainer: "Trainer") -> str:
    caption = f"{trainer.steps:,} steps, {trainer.steps / trainer.cpu_seconds:,.0f} a CPU-second"
    for evaluation in trainer.progress.evaluations[-1:]:
        caption += ", goals {}-{} against {}".format(*evaluation.against_judge, trainer.settings.judge)
    return caption
