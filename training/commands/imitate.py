"""`rlfleet imitate`"""

from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from common.errors import InputError
from training.commands import options

DEFAULT_GAMES = {"controls": 6, "plays": 40}
DEFAULT_EPOCHS = {"controls": 4, "plays": 20}


def imitate(
    sources: Annotated[
        list[str], typer.Argument(help="Files that end in .replay, folders of them, or our bots.")
    ],
    out: options.Out,
    actions: options.ActionSet = None,
    config: options.Config = None,
    games: Annotated[
        int | None,
        typer.Option(
            min=2, max=100_000, help="Half-minute games to watch each bot for.  [default: 6, or 40 for plays]"
        ),
    ] = None,
    epochs: Annotated[int | None, typer.Option(min=1, max=1000, help="[default: 4, or 20 for plays]")] = None,
    seed: options.Seed = 0,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Learn a starting checkpoint for `train --init`, from replays or from watching a bot."""
    options.needs_train_extra("Imitation", "torch", "filelock", "rlgym_tools", "pandas", "pyarrow")
    from bots.neurocket.checkpoint import Checkpoint
    from training.dqn.run_folder import RunFolder, save
    from training.dqn.settings import load_settings
    from training.imitation.sources import learn_from, list_games
    from training.imitation.syllabus import Syllabus, in_order
    from training.pool import on_cores

    folder, screen = RunFolder.at(out.expanduser()), options.console(stderr=True)
    options.writable_file(folder.best)
    folder.check(resume=False)
    settings = load_settings(config and config.expanduser(), actions)
    listed = list_games(sources, settings, games or DEFAULT_GAMES[settings.actions])
    syllabus, skipped = Syllabus(seed), []
    reading = on_cores(options.local_jobs(jobs), partial(learn_from, settings, seed), enumerate(listed))
    with options.progress(len(listed)) as show, closing(reading):
        for number, game in enumerate(in_order(reading)):
            if reason := syllabus.add(game):
                skipped.append({"file": str(listed[number]), "reason": reason})
                screen.print(f"Skipped {listed[number]}: {reason}.", soft_wrap=True)
            show(number + 1, f"{number + 1} of {len(listed)} games")
    if not syllabus.taught.games:
        raise InputError("Nothing is left to learn from.")

    from training.dqn.learner import torch_device
    from training.imitation.fitting import accuracy, baseline, fit

    torch_device("cpu", threads=1)
    taught, passes = syllabus.taught.lesson(), epochs or DEFAULT_EPOCHS[settings.actions]
    with options.progress(passes) as show:
        network = fit(taught, settings, passes, seed, lambda done: show(done, f"epoch {done} of {passes}"))
    result: dict[str, Any] = {"games": syllabus.taught.games, "decisions": len(taught.actions)}
    result |= {"held_out_games": syllabus.held_out.games, "accuracy": None, "baseline": None}
    if syllabus.held_out.games:
        held_out = syllabus.held_out.lesson()
        result |= {"accuracy": accuracy(network, held_out), "baseline": baseline(taught, held_out)}
    with folder.claimed(resume=False):
        save(
            folder.best,
            Checkpoint(settings.actions, network, settings.model_dump(), 0, {"imitation": result}),
        )

    if as_json:
        options.print_json(result | {"skipped": skipped, "best": str(folder.best)})
    else:
        options.console().print(_summary(result, folder.best), soft_wrap=True)


def _summary(result: dict[str, Any], best: Path) -> str:
    tested = "One game leaves none to hold out, so its accuracy is unknown."
    if result["held_out_games"]:
        tested = (
            f"On {result['held_out_games']} held out, it picks the teacher's action {result['accuracy']:.1%} "
            f"of the time. The most common action would be right {result['baseline']:.1%} of the time."
        )
    return f"Wrote {best}, from {result['decisions']:,} decisions in {result['games']} games.\n{tested}"
