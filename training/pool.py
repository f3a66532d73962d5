"""Worker processes that stop with their parent, however it ends."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from itertools import islice
from multiprocessing.synchronize import Event
from typing import Protocol, TypeVar

from training.arena.driver import DriverError

ORPHAN_GRACE_S = 5.0  # for a worker to close its outside bots
POLL_S = 0.5  # on Windows, Ctrl-C does not interrupt an endless wait

Item = TypeVar("Item")
Result = TypeVar("Result")
Task = Callable[[Item, Callable[..., None]], Result]  # it calls the second argument now and then


class Spread(Protocol):
    def __call__(self, task: Task[Item, Result], items: Iterable[Item], /) -> Generator[Result, None, None]:
        """`on_cores` or `on_cluster`, with the place already chosen."""


def on_cores(jobs: int, task: Task[Item, Result], items: Iterable[Item]) -> Generator[Result, None, None]:
    """Yields results as they come. Closing the generator abandons the rest."""
    waiting = iter(items)
    running: set[Future[Result]] = set()
    with worker_pool(jobs) as pool:
        while True:
            running |= {
                pool.submit(task, item, abandon_if_stopped) for item in islice(waiting, jobs - len(running))
            }
            if not running:
                return
            done, running = wait(running, POLL_S, FIRST_COMPLETED)
            for future in sorted(done, key=lambda future: future.exception() is not None):
                yield future.result()


@contextmanager
def worker_pool(jobs: int, abrupt: bool = False) -> Iterator[ProcessPoolExecutor]:
    """Once the block is left, work ends when it next calls `abandon_if_stopped`; if `abrupt`, at once."""
    context = multiprocessing.get_context("spawn")
    stop = context.Event()
    with ProcessPoolExecutor(jobs, context, initializer=_start_worker, initargs=(stop, abrupt)) as pool:
        try:
            yield pool
        except BrokenExecutor as error:
            raise DriverError("A worker process died.") from error
        finally:
            stop.set()


_stop: Event  # in a worker


def _start_worker(stop: Event, abrupt: bool) -> None:
    global _stop
    _stop = stop
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=_exit_with_parent, args=(abrupt,), daemon=True).start()


def _exit_with_parent(abrupt: bool) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    while parent.is_alive() and not (abrupt and _stop.is_set()):
        parent.join(POLL_S / 2)
    if not abrupt:
        _stop.set()
        time.sleep(ORPHAN_GRACE_S)
    os._exit(1)


def abandon_if_stopped(*_: object) -> None:
    if _stop.is_set():
        raise CancelledError
