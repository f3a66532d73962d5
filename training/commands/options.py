"""What the commands share: option types, output and progress. Importing this is cheap."""

import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from common.errors import InputError

if TYPE_CHECKING:
    from rich.console import Console

    from training.pool import Spread

MAX_SECONDS = 3600
MAX_JOBS = 61  # the most that Windows allows a process pool


def writable_file(path: Path | None) -> Path | None:
    """An option's callback: refuse a file that cannot be written, before the work that would fill it."""
    if path is None:
        return None
    path = path.expanduser()
    try:
        nearest = next(place for place in (path, *path.absolute().parents) if place.exists())
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror}.") from error
    if nearest == path and not path.is_file():
        raise InputError(f"Cannot write {path}: it is a {'folder' if path.is_dir() else 'device'}.")
    if nearest != path and not nearest.is_dir():
        raise InputError(f"Cannot write {path}: {nearest} is not a folder.")
    if not os.access(nearest, os.W_OK):
        raise InputError(f"Cannot write {path}: permission denied.")
    return path


def distinct_files(first: Path | None, second: Path | None) -> None:
    if first and second and first.resolve() == second.resolve():
        raise InputError(f"Two options name {first}, and one would overwrite the other.")


def local_jobs(jobs: int | None) -> int:
    """How many processes to run on this machine: by default, one a core."""
    if jobs and jobs > MAX_JOBS:
        raise InputError(f"--jobs is at most {MAX_JOBS} on one machine, not {jobs}.")
    return jobs or min(os.cpu_count() or 1, MAX_JOBS)


def spread(jobs: int | None, ray: str | None) -> "Spread":
    """Where work runs: on the cluster if there is one, or else on this machine's cores."""
    from training.cluster import check_address, on_cluster
    from training.pool import on_cores

    if ray is None:
        return partial(on_cores, local_jobs(jobs))
    check_address(ray)
    return partial(on_cluster, ray, jobs)


def needs_train_extra(what: str, *modules: str) -> None:
    if missing := [module for module in modules if find_spec(module) is None]:
        raise InputError(
            f"{what} needs {missing[0]}. In the project's folder, use `uv run --extra train rlfleet`, "
            'or `pip install ".[train]"`.'
        )


def _match_length(seconds: float) -> float:
    if not 0 < seconds <= MAX_SECONDS:
        raise typer.BadParameter(f"{seconds:g} is not above 0 and at most {MAX_SECONDS}.")
    return seconds


Json = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of tables.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same result.")]
Rough = Annotated[
    bool,
    typer.Option(
        "--rough", help="Drop 2% of packets, vary the input delay, and put physics off by up to 2%."
    ),
]
Size = Annotated[
    int | None,
    typer.Option(help="Cars a team, 1 to 4. By default one, or as many as commas list."),
]
Seconds = Annotated[float, typer.Option(callback=_match_length, help="Game seconds on the clock.")]
Ray = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Play on this Ray cluster.")]
Report = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE", callback=writable_file, help="Write a report: one HTML file that works offline."
    ),
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The result is DIR/best.npz.")]
ActionSet = Annotated[
    Literal["controls", "plays"] | None,
    typer.Option(help="Press buttons, or choose among Plays.  [default: controls]"),
]
Config = Annotated[Path | None, typer.Option(metavar="FILE", help="Settings, in TOML.")]
Jobs = Annotated[int | None, typer.Option(min=1, help="Processes that play.  [default: one a core]")]


def print_json(result: Mapping[str, Any]) -> None:
    print(json.dumps(result, allow_nan=False))


def console(stderr: bool = False) -> "Console":
    """A console that prints users' text as it is, never as markup."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


@contextmanager
def progress(total: float) -> Iterator[Callable[[float, str], None]]:
    """A bar on standard error. Yields `show(done, caption)`. A log gets a line for each tenth instead."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    screen = console(stderr=True)
    caption_column = TextColumn("{task.description}", markup=False)
    columns = BarColumn(), TaskProgressColumn(), TimeRemainingColumn(), caption_column
    tenths_logged = 0
    with Progress(*columns, console=screen, transient=True, disable=not screen.is_terminal) as bar:
        task = bar.add_task("", total=total)

        def show(done: float, caption: str) -> None:
            nonlocal tenths_logged
            bar.update(task, completed=done, description=caption)
            if not screen.is_terminal and int(10 * done / total) > tenths_logged:
                tenths_logged = int(10 * done / total)
                screen.print(f"{done / total:4.0%}  {caption}", soft_wrap=True)

        yield show
