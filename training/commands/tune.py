"""`rlfleet tune`"""

from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from common.errors import InputError
from training.commands import options
from training.commands.match import BOT_HELP


def tune(
    opponent: Annotated[str, typer.Argument(help=BOT_HELP)],
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", callback=options.writable_file, help="A new settings file, for primus@FILE."
        ),
    ],
    start: Annotated[Path | None, typer.Option(metavar="FILE", help="Begin from these settings.")] = None,
    only: Annotated[
        str | None, typer.Option(metavar="NAMES", help="Tune just these, with commas between.")
    ] = None,
    generations: Annotated[int, typer.Option(min=1, max=10_000)] = 10,
    population: Annotated[int, typer.Option(min=4, max=10_000, help="Matches in each generation.")] = 32,
    size: options.Size = None,
    seconds: options.Seconds = 90,
    seed: options.Seed = 0,
    rough: options.Rough = False,
    jobs: Annotated[int | None, typer.Option(min=1, help="Matches at once.  [default: one a core]")] = None,
    as_json: options.Json = False,
) -> None:
    """Tune Primus's settings against an opponent, by CMA-ES. FILE is saved after each generation."""
    from common.settings import Settings, load_settings, settings_text
    from training.files import replacing
    from training.series.plan import make_plan
    from training.series.workers import Workers
    from training.tuning import TUNABLE, evolve

    if out.exists():
        raise InputError(f"{out} exists already. Name a new file; --start goes on from an old one.")
    names = list(dict.fromkeys(name.strip() for name in only.split(","))) if only else list(TUNABLE)
    if unknown := [name for name in names if name not in TUNABLE]:
        raise InputError(f"--only: {unknown[0]!r} is not a setting to tune. They are {', '.join(TUNABLE)}.")
    if len(names) < 2:
        raise InputError("--only needs two settings or more. To compare values of one, play a series.")
    first = settings = load_settings(start.expanduser()) if start else Settings()
    plan = make_plan("primus", opponent, size, seconds, seed, rough)

    history = []
    evolution = evolve(first, names, plan, population, Workers(options.spread(jobs, None)))
    with options.progress(generations) as show:
        for settings, goals in islice(evolution, generations):
            with replacing(out) as file:
                file.write(settings_text(settings).encode())
            history.append(goals)
            show(len(history), f"generation {len(history)}, goals {goals[0]}-{goals[1]}")
    if as_json:
        options.print_json({"settings": settings._asdict(), "goals": history})
    else:
        options.console().print(f"Saved {out}. Confirm it on fresh seeds with a series of primus@{out}.")
