"""Our bots by the names that users type."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from bots.sparring import Chaser, Idle
from common.bot import Bot, BotFactory
from common.errors import InputError
from common.settings import Settings, load_settings
from common.state import Seat

if TYPE_CHECKING:
    from bots.capitao.settings import Switches
    from bots.neurocket.checkpoint import Checkpoint


def _without_settings(bot: BotFactory) -> Callable[[Path | None], BotFactory]:
    def load(file: Path | None) -> BotFactory:
        if file is not None:
            raise InputError(f"Cannot use {file}: that bot has no settings.")
        return bot

    return load


def _primus(file: Path | None) -> BotFactory:
    return partial(_new_primus, load_settings(file) if file else Settings())


def _new_primus(settings: Settings, seat: Seat) -> Bot:
    from bots.primus.primus import Primus  # loads Numba, which checking a name should not wait for

    return Primus(seat, settings)


def _capitao(file: Path | None) -> BotFactory:
    from bots.capitao.settings import Switches, load_capitao_settings

    return partial(_new_capitao, *(load_capitao_settings(file) if file else (Settings(), Switches())))


def _new_capitao(settings: Settings, switches: "Switches", seat: Seat) -> Bot:
    from bots.capitao.capitao import Capitao

    return Capitao(seat, settings, switches)


def _neurocket(file: Path | None) -> BotFactory:
    from bots.neurocket.checkpoint import load_checkpoint

    return partial(_new_neurocket, load_checkpoint(file))


def _new_neurocket(checkpoint: "Checkpoint", seat: Seat) -> Bot:
    from bots.neurocket.neurocket import new_neurocket

    return new_neurocket(seat, checkpoint.actions, checkpoint.network.best_action)


_LOADERS = {
    "primus": _primus,
    "capitao": _capitao,
    "neurocket": _neurocket,
    "chaser": _without_settings(Chaser),
    "idle": _without_settings(Idle),
}
NAMES = tuple(_LOADERS)


def load_bot(spec: str) -> BotFactory:
    """The bot for `NAME`, or `NAME@FILE` with its settings file or checkpoint read and checked."""
    name, file = _split(spec)
    if name not in _LOADERS:
        raise InputError(f"There is no bot named {name!r}. Ours are {', '.join(NAMES)}.")
    return _LOADERS[name](file)


def is_ours(spec: str) -> bool:
    return spec.partition("@")[0] in NAMES


def files_of(spec: str) -> list[Path]:
    """The settings file or checkpoint that one of our bots reads, if any."""
    name, file = _split(spec)
    if name == "neurocket":
        from bots.neurocket.checkpoint import checkpoint_path  # loads Numba

        file = checkpoint_path(file)
    return [file.absolute()] if file else []


def absolute(spec: str) -> str:
    """The same bot from any folder. A shipped checkpoint keeps its name, as it lies elsewhere on a node."""
    name, files = _split(spec)[0], files_of(spec)
    shipped = Path(__file__).with_name("neurocket")
    return "@".join([name, *(f.stem if (f.parent, f.suffix) == (shipped, ".npz") else str(f) for f in files)])


def _split(spec: str) -> tuple[str, Path | None]:
    name, _, file = spec.partition("@")
    return name, Path(file).expanduser() if file else None
