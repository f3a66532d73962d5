"""Playing a series' matches on this machine's cores or a cluster's."""

import socket
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from common.errors import InputError
from training.arena.frames import Frames
from training.arena.match import Watcher
from training.arena.results import MatchResult
from training.pool import Spread
from training.series.plan import Plan, build_digest


class Played(NamedTuple):
    number: int
    result: MatchResult
    frames: Frames | None


@dataclass(frozen=True)
class Workers:
    spread: Spread
    are_remote: bool = False  # and so may have other code

    def __call__(
        self, plan: Plan, numbers: Iterable[int], keep_frames: bool
    ) -> Generator[Played, None, None]:
        """Yields matches as they end. Closing the generator abandons the rest."""
        return self.spread(partial(_play_on_node if self.are_remote else _play, plan, keep_frames), numbers)


def _play(plan: Plan, keep_frames: bool, number: int, each_second: Watcher) -> Played:
    recording = plan.fixture(number).play(each_second)
    return Played(number, recording.result, recording.frames if keep_frames else None)


def _play_on_node(plan: Plan, keep_frames: bool, number: int, each_second: Watcher) -> Played:
    if build_digest(plan.a + plan.b) != plan.build:
        node = socket.gethostname()
        raise InputError(f"Ray node {node} has other code or settings for these bots than this machine.")
    return _play(plan, keep_frames, number, each_second)
