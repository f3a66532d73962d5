"""Which matches a series is made of."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import bots
import common
from bots import roster
from training.arena.match import Fixture, line_ups

MAX_MATCHES = 100_000


@dataclass(frozen=True)
class Plan:
    """All that decides the results. Matches are numbered from 0, and A is blue in the even ones."""

    a: list[str]
    b: list[str]
    seconds: float
    seed: int
    rough: bool
    build: str  # see `build_digest`

    def fixture(self, number: int) -> Fixture:
        blue, orange = (self.b, self.a) if team_of_a(number) else (self.a, self.b)
        return Fixture(blue, orange, self.seconds, self.seed * MAX_MATCHES + number, self.rough)


def make_plan(a: str, b: str, size: int | None, seconds: float, seed: int, rough: bool) -> Plan:
    first, second = ([_absolute(spec) for spec in team] for team in line_ups(a, b, size))
    return Plan(first, second, float(seconds), seed, rough, build_digest(first + second))


def team_of_a(number: int) -> int:
    return number % 2


def build_digest(specs: Sequence[str]) -> str:
    """Changes with our code, a settings file, or an outside bot's config and the Python files beside it."""
    files, our_code = [], _our_code()
    for spec in specs:
        if roster.is_ours(spec):
            files += [*roster.files_of(spec), *our_code]
        else:
            files += [Path(spec), *sorted(Path(spec).parent.glob("*.py"))]
    digest = hashlib.sha256()
    for file in dict.fromkeys(files):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def _our_code() -> list[Path]:
    files = [path for part in (bots, common) for path in sorted(Path(part.__path__[0]).rglob("*"))]
    return [path for path in files if path.suffix in (".py", ".json")]  # the latter are Capitão's maps


def _absolute(spec: str) -> str:
    return roster.absolute(spec) if roster.is_ours(spec) else str(Path(spec).expanduser().absolute())
