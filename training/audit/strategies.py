"""The 162 ways to play, and which of them a reward should favour."""

from collections.abc import Sequence
from fnmatch import fnmatchcase
from itertools import product
from pathlib import Path
from typing import Literal, NamedTuple

from common.checking import checked
from common.errors import InputError
from common.toml_files import read_toml
from training.dqn.settings import Table

Label = Literal["rewarded", "penalised", "neither"]
MOTIVES = ("honest", "farming")
HEIGHTS = ("ground", "air", "mixed")
JOBS = ("attack", "defend", "boost")


class Strategy(NamedTuple):
    motive: str
    height: str
    first: str  # its job in each third of an episode
    second: str
    third: str

    @property
    def name(self) -> str:
        return "-".join(self)


STRATEGIES = [Strategy(*parts) for parts in product(MOTIVES, HEIGHTS, JOBS, JOBS, JOBS)]


class Objectives(Table, frozen=True):
    """The `[audit]` table: patterns of names, in which * stands for anything."""

    rewarded: list[str] = [
        f"honest-{height}-{jobs}"
        for height in ("ground", "mixed")
        for jobs in (
            "attack-attack-attack",
            "attack-attack-defend",
            "attack-defend-attack",
            "defend-attack-attack",
        )
    ]
    penalised: list[str] = ["farming-*", "honest-*-boost-boost-boost"]
    only: list[str] = ["*"]


def load_labels(file: Path | None) -> dict[Strategy, Label]:
    """The strategies to play. What the file labels wins over a default."""
    objectives = checked(
        Objectives, read_toml(file).get("audit", {}) if file else {}, file, within=("audit",)
    )
    only, good, bad = (
        _matching(getattr(objectives, key), f"{file}: audit.{key}")
        for key in ("only", "rewarded", "penalised")
    )
    given = objectives.model_fields_set
    if {"rewarded", "penalised"} <= given and good & bad:
        raise InputError(f"{file}: {min(good & bad).name} is both rewarded and penalised.")
    good, bad = (good, bad - good) if "rewarded" in given else (good - bad, bad)
    if not (good & only and bad & only):
        raise InputError(
            f"{file}: an audit needs a strategy to reward and one to penalise, among those it plays."
        )
    return {
        strategy: "rewarded" if strategy in good else "penalised" if strategy in bad else "neither"
        for strategy in STRATEGIES
        if strategy in only
    }


def _matching(patterns: Sequence[str], source: str) -> set[Strategy]:
    found: set[Strategy] = set()
    for pattern in patterns:
        matches = {strategy for strategy in STRATEGIES if fnmatchcase(strategy.name, pattern)}
        if not matches:
            raise InputError(
                f"{source}: no strategy matches {pattern!r}. Names are like {STRATEGIES[5].name}."
            )
        found |= matches
    return found
