"""The settings of `rlfleet train`, and the TOML file that overrides them."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from common.checking import checked
from common.errors import InputError
from common.toml_files import read_toml, take_version

FORMAT_VERSION = 1
MAX_ROUND_STEPS = 100_000
Weight = Annotated[float, Field(ge=-1000, le=1000)]
Share = Annotated[float, Field(ge=0, le=1000)]
Fraction = Annotated[float, Field(ge=0, le=1)]


class Table(BaseModel, strict=True, extra="forbid", frozen=True, allow_inf_nan=False):
    """One table of a settings file."""


class Reward(Table, frozen=True):
    """A weight for each term of `rewards.py`. A preset gives those that the file leaves out."""

    preset: Literal["shaped", "paper", "none"] = "shaped"
    goal: Weight = 0.0
    concede: Weight = 0.0
    shot: Weight = 0.0
    save: Weight = 0.0
    progress: Weight = 0.0
    drive: Weight = 0.0
    approach: Weight = 0.0
    goal_side: Weight = 0.0
    boost: Weight = 0.0
    touch: Weight = 0.0
    pickup: Weight = 0.0
    near_ball: Weight = 0.0
    airborne: Weight = 0.0
    time: Weight = 0.0
    rlgym: str = ""  # FILE.py:NAME or MODULE:NAME of an RLGym reward function, which is added
    rlgym_weight: Weight = 1.0


PRESETS: dict[str, dict[str, float]] = {
    "shaped": {
        "goal": 1.0,
        "concede": -1.0,
        "progress": 0.5,
        "drive": 0.15,
        "approach": 0.25,
        "goal_side": 0.05,
        "boost": 0.05,
    },
    "paper": {"goal": 1.0, "concede": -1.0, "shot": 0.1, "save": 0.3},
    "none": {},
}


class Starts(Table, frozen=True):
    """How often an episode starts each way."""

    kickoff: Share = 0.3
    anywhere: Share = 0.35
    attack: Share = 0.35
    rlgym: str = ""  # an RLGym state mutator, which then changes the state


class Settings(Table, frozen=True):
    actions: Literal["controls", "plays"] = "controls"
    hidden: Annotated[list[Annotated[int, Field(ge=1, le=2048)]], Field(min_length=1, max_length=6)] = [
        256,
        256,
    ]
    reward: Reward = Reward.model_validate(PRESETS["shaped"])
    starts: Starts = Starts()

    team_sizes: Annotated[list[Annotated[int, Field(ge=1, le=4)]], Field(min_length=1, max_length=4)] = [1]
    opponents: dict[str, Share] = {"self": 0.875, "earlier": 0.05, "chaser": 0.075}  # shares of the arenas
    arenas: Annotated[int, Field(ge=1, le=256)] = 40  # for each actor
    round_steps: Annotated[int, Field(ge=2, le=2048)] = 56  # in each arena, between two hand-overs of weights
    episode_s: Annotated[float, Field(ge=1, le=600)] = 16.0

    half_life_s: Annotated[float, Field(ge=0.1, le=120)] = 4.0  # a reward this far off counts for half
    trace: Fraction = 0.9  # λ, for each step's worth of time
    temperature: Annotated[float, Field(ge=1e-4, le=100)] = 0.05
    munchausen: Fraction = 0.98  # α: how much of an action's disadvantage carries over into its target
    advantage_gain: Annotated[float, Field(ge=0.01, le=1000)] = 15.0  # on the gradient of that stream
    learning_rate: Annotated[float, Field(gt=0, le=0.1)] = 8e-4
    halving_steps: Annotated[int, Field(ge=1)] = (
        10_000_000  # the rate is a half by then, a third by twice that
    )
    batch: Annotated[int, Field(ge=8, le=65_536)] = 512
    replay_ratio: Annotated[float, Field(ge=0.1, le=64)] = 1.0  # times that a step is learned from
    buffer: Annotated[int, Field(ge=64, le=5_000_000)] = 12_000

    judge: str = "chaser"  # evaluation plays this bot, and the best so far
    evaluate_every: Annotated[int, Field(ge=1)] = 2_000_000  # steps
    evaluation_s: Annotated[float, Field(ge=1, le=100_000)] = 1500.0  # of play against each


PLAYS_DEFAULTS = {
    "team_sizes": [1, 3],
    "opponents": {"self": 0.5, "earlier": 0.25, "primus": 0.25},
    "episode_s": 30.0,
    "arenas": 4,
    "round_steps": 96,
    "learning_rate": 1e-4,
    "batch": 256,
    "replay_ratio": 4.0,
    "buffer": 8192,
    "judge": "primus",
    "evaluate_every": 100_000,
    "evaluation_s": 300.0,
}


def load_settings(
    file: Path | None, actions: str | None = None, defaults: dict[str, Any] | None = None
) -> Settings:
    """`actions` is the command line's, and wins. The `[audit]` table is left to the audit."""
    values = (defaults or {}) | (read_toml(file) if file else {})
    take_version(values, FORMAT_VERSION, file)
    values.pop("audit", None)
    values |= {"actions": actions} if actions else {}
    given = checked(Settings, (PLAYS_DEFAULTS if values.get("actions") == "plays" else {}) | values, file)
    reward = PRESETS[given.reward.preset] | given.reward.model_dump(exclude_unset=True)
    folder = file.absolute().parent if file else Path()
    settings = given.model_copy(
        update={
            "reward": Reward.model_validate(reward | {"rlgym": _anchored(given.reward.rlgym, folder)}),
            "starts": given.starts.model_copy(update={"rlgym": _anchored(given.starts.rlgym, folder)}),
        }
    )
    if settings.arenas * settings.round_steps > MAX_ROUND_STEPS:
        raise InputError(f"{file}: arenas times round_steps is at most {MAX_ROUND_STEPS:,}.")
    if not any(settings.opponents.values()):
        raise InputError(f"{file}: opponents needs a share above 0.")
    if not settings.starts.kickoff + settings.starts.anywhere + settings.starts.attack:
        raise InputError(f"{file}: starts needs a share above 0.")
    return settings


def _anchored(plug_in: str, folder: Path) -> str:
    """A plug-in's file is found from the settings file's folder."""
    place, _, name = plug_in.rpartition(":")
    return f"{folder / place}:{name}" if place.endswith(".py") else plug_in
