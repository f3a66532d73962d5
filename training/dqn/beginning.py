"""How a run begins: from nothing, from a checkpoint's network, or where it left off. It needs no torch."""

from pathlib import Path
from typing import NamedTuple

from bots.neurocket.checkpoint import Checkpoint, load_checkpoint
from bots.roster import load_bot
from common.checking import checked
from common.errors import InputError
from training.dqn.games import EARLIER, SELF
from training.dqn.settings import Settings, load_settings


class Beginning(NamedTuple):
    settings: Settings
    checkpoint: Checkpoint | None


def begin(source: Path | None, resume: bool, config: Path | None, actions: str | None) -> Beginning:
    """A resumed run keeps its own settings, unless it is given a file."""
    if source is None:
        return Beginning(_with_real_bots(load_settings(config, actions)), None)
    checkpoint = load_checkpoint(source)
    shape = {"actions": checkpoint.actions, "hidden": [len(bias) for bias in checkpoint.network.biases[:-1]]}
    if resume and config is None:
        settings = checked(Settings, checkpoint.settings | ({"actions": actions} if actions else {}), source)
    else:
        settings = load_settings(config, actions, shape)
    for name, value in shape.items():
        if getattr(settings, name) != value:
            raise InputError(
                f"{source} has {name} = {value!r}, and this run asks for {getattr(settings, name)!r}."
            )
    return Beginning(_with_real_bots(settings), checkpoint)


def _with_real_bots(settings: Settings) -> Settings:
    for spec in {settings.judge, *settings.opponents} - {SELF, EARLIER}:
        load_bot(spec)
    return settings
