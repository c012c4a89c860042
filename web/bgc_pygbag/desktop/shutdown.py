"""Ends a game as a desktop would: with a QUIT event, its exit handlers, and a flush of its open files."""

import atexit
import contextlib
import gc
import io
import os
import sys
import weakref
from collections.abc import Callable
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
PLAIN_FILES = (io.TextIOWrapper, io.BufferedWriter, io.BufferedRandom, io.FileIO)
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
        self._earlier_files = weakref.WeakValueDictionary({id(file): file for file in _open_files()})
        self.restart()

    def was_open_before(self, file: object) -> bool:
        """Say whether a file was open before the QUIT. A game may be cut off half-way through others."""
        return id(file) in self._earlier_files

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


def flush_open_files(is_finished: Callable[[object], bool]) -> None:
    """Write out what the game's open files still hold.

    A file that is not finished may be half written, so it is left alone unless the game only appends to it.
    """
    for file in _open_files():
        # A file may be closed, or live in memory. Neither may keep the others from being flushed.
        with contextlib.suppress(Exception):
            if not isinstance(file, PLAIN_FILES):
                if is_finished(file):
                    file.close()
            elif file.fileno() not in STANDARD_STREAMS and (is_finished(file) or "a" in file.mode):
                file.flush()
                os.fsync(file.fileno())


def _open_files() -> list[Any]:
    """List the game's file objects, each before those that it writes to."""
    containers = tuple(
        getattr(sys.modules[module], name) for module, name in CONTAINERS if sys.modules.get(module)
    )
    layers = (io.TextIOWrapper, *containers, io.BufferedWriter, io.BufferedRandom, io.FileIO)
    # isinstance would ask each object for its __class__, which wakes lazy modules and proxies.
    objects = gc.get_objects()
    classes = {kind for kind in set(map(type, objects)) if issubclass(kind, layers)}
    files = [each for each in objects if type(each) in classes]
    return sorted(files, key=lambda file: [isinstance(file, layer) for layer in layers].index(True))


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
