"""From the bots that users type to the drivers that sit in the cars."""

import os
from importlib.util import find_spec
from pathlib import Path

from bots.roster import NAMES, is_ours, load_bot
from common.errors import InputError
from common.toml_files import read_text
from training.arena.driver import Driver, LocalDriver
from training.arena.outside.session import OutsideBot, OutsideDriver
from training.arena.outside.v4 import read_v4_bot

MAX_TEAM_SIZE = 4


def team_specs(spec: str, size: int | None) -> list[str]:
    """One spec for each car: `A` fills the team, and `A,B,C` names every member."""
    is_one_bot = "," not in spec or os.path.isfile(spec)  # noqa: PTH113 - takes any text
    members = [spec] if is_one_bot else [member.strip() for member in spec.split(",")]
    size = len(members) if size is None else size
    if not 1 <= size <= MAX_TEAM_SIZE:
        raise InputError(f"A team has 1 to {MAX_TEAM_SIZE} cars, not {size}.")
    if is_one_bot:
        return members * size
    if size != len(members):
        raise InputError(f"{spec} names {len(members)} bots, but the team size is {size}.")
    return members


def make_driver(spec: str) -> Driver:
    """The driver for `NAME`, `NAME@FILE`, or the path of a v5 .toml or v4 .cfg. Nothing is started yet."""
    name, path = spec.partition("@")[0], Path(spec).expanduser()
    if is_ours(spec):
        return LocalDriver(name, load_bot(spec))
    if path.suffix.lower() in (".toml", ".cfg"):
        return OutsideDriver(_read_outside_bot(path.resolve()))
    raise InputError(
        f"There is no bot named {spec!r}. Choose {', '.join(NAMES)}, or the path of a v5 .toml or a v4 .cfg."
    )


def _read_outside_bot(path: Path) -> OutsideBot:
    text = read_text(path)
    if path.suffix.lower() == ".cfg":
        return read_v4_bot(path, text)
    if find_spec("rlbot_flatbuffers") is None:
        raise InputError(f"Cannot run {path}: RLBot v5 is made only for x64 Windows and Linux.")
    from training.arena.outside.v5 import read_v5_bot

    return read_v5_bot(path, text)
