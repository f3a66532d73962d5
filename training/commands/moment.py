"""`rlfleet moment`"""

from pathlib import Path
from typing import Annotated, Literal

import typer

from common.errors import InputError
from training.commands import options


def moment(
    recording: Annotated[Path, typer.Argument(help="A file from `rlfleet match --record`.")],
    out: Annotated[
        Path, typer.Option(metavar="FILE", callback=options.writable_file, help="The .toml file to write.")
    ],
    at: Annotated[float | None, typer.Option(help="Seconds from the start of the recording.")] = None,
    goal: Annotated[int | None, typer.Option(help="Start shortly before this goal, counting from 1.")] = None,
    car: Annotated[
        int | None, typer.Option(help="The car to try bots in, counting from 0, blue first.")
    ] = None,
    aim: Annotated[
        Literal["no_goal_against", "goal", "touch"], typer.Option(help="What passes.")
    ] = "no_goal_against",
    as_json: options.Json = False,
) -> None:
    """Turn a moment of a recorded match into a scenario file."""
    if out.suffix.lower() != ".toml":
        raise InputError(f"Cannot write {out}: a scenario file's name ends in .toml.")
    if out.exists():
        raise InputError(f"{out} already exists. Choose another name, or delete it first.")

    from training.arena.recording import load_recording
    from training.scenarios.moments import at_time, before_goal

    recording = recording.expanduser()
    if at is not None and goal is None:
        scenario = at_time(load_recording(recording), at, car, aim)
    elif goal is not None and at is None:
        scenario = before_goal(load_recording(recording), goal, car, aim)
    else:
        raise InputError("Choose the moment with one of --at SECONDS and --goal NUMBER.")
    scenario.save(out)
    others = [{"bot": other.bot, "team": other.team} for other in scenario.others]
    if as_json:
        options.print_json({"file": str(out), "team": scenario.car.team, "others": others})
    else:
        cast = ", ".join(f"{other['bot']} ({other['team']})" for other in others) or "none"
        print(f"Wrote {out}. The bot on trial is {scenario.car.team}. Other cars: {cast}.")
