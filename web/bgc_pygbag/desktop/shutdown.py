"""Ends a game as a desktop would: with a QUIT event, its exit handlers, and a flush of its open files."""

import atexit
import contextlib
import gc
import io
import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

import pygame

from ..patching import replace

MIN_QUIT_STEPS = 10
"""However slow the device, a game gets this many steps to answer its QUIT."""
MAX_QUIT_STEPS = 300
"""That is five seconds at 60 frames a second, which is enough for a fade to black."""
MAX_QUIT_COMPUTE_SECONDS = 20
"""Code that only computes after a QUIT is probably saving, so it gets longer."""
STANDARD_STREAMS = (0, 1, 2)
CONTAINERS = (
    ("shelve", "Shelf"),
    ("dbm.dumb", "_Database"),
    ("zipfile", "ZipFile"),
    ("gzip", "GzipFile"),
    ("bz2", "BZ2File"),
)
"""The modules and classes of files that are whole only once they have been closed."""


class QuitDeadline:
    """Says when a game that has been given its QUIT has had long enough."""

    def __init__(self, stopwatch: Callable[[], float], seconds: float) -> None:
        self._stopwatch, self._seconds = stopwatch, seconds
        self.restart()

    def restart(self) -> None:
        self._began, self._steps = self._stopwatch(), 0

    def allows_step(self, *, is_computing: bool) -> bool:
        """Count one more step, and say whether the game may take it."""
        spent = self._stopwatch() - self._began
        if is_computing:
            return spent < MAX_QUIT_COMPUTE_SECONDS
        self._steps += 1
        return self._steps <= (MAX_QUIT_STEPS if spent < self._seconds else MIN_QUIT_STEPS)


def post_quit() -> None:
    """Post the event that closing a window would, if the game has an event queue."""
    if pygame.display.get_init():
        pygame.event.post(pygame.Event(pygame.QUIT))


def run_exit_handlers() -> None:
    atexit._run_exitfuncs()


def flush_open_files(*, whole: bool) -> None:
    """Write out what the game's open files still hold.

    Unless they are `whole`, the game was stopped in mid-work, and only files that it appends to are flushed.
    """
    for file in _instances(io.TextIOWrapper):
        _flush(file, whole)
    if whole:
        classes = [
            getattr(sys.modules[module], name) for module, name in CONTAINERS if sys.modules.get(module)
        ]
        for container in _instances(*classes):
            with contextlib.suppress(Exception):
                container.close()
    for file in _instances(io.BufferedWriter, io.BufferedRandom, io.FileIO):
        _flush(file, whole)


def _instances(*classes: type) -> Iterator[Any]:
    # isinstance would ask each object for its __class__, which wakes lazy modules and proxies.
    return (each for each in gc.get_objects() if issubclass(type(each), classes))


def _flush(file: Any, whole: bool) -> None:
    # A file may be closed, or live in memory. Neither may keep the others from being flushed.
    with contextlib.suppress(Exception):
        if file.fileno() in STANDARD_STREAMS or not file.writable():
            return
        if whole or "a" in file.mode:
            file.flush()
            os.fsync(file.fileno())


def sync_on_flush() -> None:
    """Make `flush()` call `fsync`, which tells the page that a file that is still open is fit to store."""

    def syncing(flush: Callable[[Any], None]) -> Callable[[Any], None]:
        def call(file: Any) -> None:
            flush(file)
            if isinstance(file.raw, io.FileIO) and file.fileno() not in STANDARD_STREAMS:
                with contextlib.suppress(OSError):
                    os.fsync(file.fileno())

        return call

    for buffered in (io.BufferedWriter, io.BufferedRandom):
        replace(buffered, flush=syncing(buffered.flush))
