"""A script that plays the first seconds of the plain game in the working folder, for its poster.

render_plain_preview.py OUT_FOLDER SETTINGS_JSON ENVIRONMENT_JSON
"""

import asyncio
import itertools
import json
import os
import platform
import random
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn
from unittest.mock import MagicMock

import pygame

# Imported later, it would take this for a browser and leave out its classes.
import pygame._sdl2
from PIL import Image

from bgc_pygbag.patching import replace
from bgc_pygbag.runner import Runner
from bgc_pygbag.scheduler.stacks import DesktopStacks
from bgc_pygbag.scheduler.timeline import FRAME
from bgc_pygbag.script import Launch

FOLDER = str(Path.cwd())
POSTER_SECONDS = (2, 4, 8)
"""The poster is taken at the first of these moments when the screen is not blank."""
ANSWER = "1"
"""What input() gets. It will do for a name, a number or a choice from a list."""
LARGEST_POSTER = (640, 640)
BROWSER_MODULES = ("js", "pyodide", "pyodide.ffi", "pyodide.http", "pyodide.code", "webbrowser")


class Trial:
    """Plays the game with no input, on a clock of its own."""

    def __init__(self, launch: Launch, end: Callable[[], NoReturn]) -> None:
        self.picture: Image.Image | None = None
        self.blocked_at: traceback.StackSummary | None = None
        """Where the game was at the end, if it was then in a loop that cannot go on without JSPI."""
        self._frames, self._end = itertools.count(), end
        self._now = 0.0
        # No request is ever answered here.
        page = MagicMock(localStorage=None, bgcReportScore=int, fetch=lambda *_: asyncio.Future())
        sys.modules.update(dict.fromkeys(BROWSER_MODULES, page))
        # Each look at this stopwatch takes the same time, so the poster is the same on any machine.
        stopwatch = itertools.count(0, 1e-5).__next__
        stacks, answer = DesktopStacks(self._next_frame), SimpleNamespace(answer=ANSWER)
        self._runner = Runner(launch, page, stopwatch, lambda: None, stacks, lambda *_: answer)
        replace(sys, platform="emscripten", _emscripten_info=page)
        replace(platform, system=lambda: "Emscripten", machine=lambda: "wasm32")
        # With no window there are no cursors, and asking for one is an error.
        replace(pygame.mouse, set_cursor=lambda *_: None)
        random.seed(1)

    def play(self) -> None:
        """Returns only if the game ends by itself."""
        while self._runner.advance(self._next_frame(suspended=False)):
            pass
        if not self._has_poster():
            self._take_picture()
        if self._runner.yield_policy.has_awaited:
            self.blocked_at = None

    def _next_frame(self, *, suspended: bool = True) -> float:
        if self._now in POSTER_SECONDS and not self._has_poster():
            self._take_picture()
        blocks = suspended and self._runner.yield_policy.input_yields > 0
        self.blocked_at = traceback.extract_stack() if blocks else None
        # An async game may only be showing its logo, which it can do without JSPI.
        is_settled = not suspended or (blocks and not self._runner.yield_policy.has_awaited)
        if self._now == POSTER_SECONDS[-1] or (self._has_poster() and is_settled):
            self._end()
        self._now = next(self._frames) * FRAME
        return self._now

    def _has_poster(self) -> bool:
        return bool(self.picture and not self.picture.getcolors(1))

    def _take_picture(self) -> None:
        if screen := self._runner.display.surface:
            self.picture = Image.frombytes("RGB", screen.size, pygame.image.tobytes(screen, "RGB"))


def authors_line(frames: traceback.StackSummary, authors_folder: str) -> str:
    """The last of these frames that is the author's."""
    own = [frame for frame in frames if frame.filename.startswith(FOLDER)]
    file, line = (own[-1].filename, own[-1].lineno) if own else (FOLDER, None)
    return file.replace(FOLDER, authors_folder) + (f", line {line}" if line else "")


def absent_cause(error: BaseException, absent: list[str]) -> str | None:
    """Which of the modules and files that the browser lacks the error is about."""
    if isinstance(error, ModuleNotFoundError):
        return next((name for name in absent if f"{error.name}.".startswith(f"{name}.")), None)
    if isinstance(error, OSError | pygame.error):
        return next((name for name in absent if f"{Path(name).name}'" in str(error)), None)
    return None


def main(out: str, authors_folder: str, launch: list[Any], absent: list[str]) -> None:
    Image.preinit()
    modules = dict(sys.modules)
    outcome: dict[str, object] = {"failure": f"it drew nothing in {POSTER_SECONDS[-1]} seconds."}

    def end() -> NoReturn:
        """This may be called from deep in the game, which gets no chance to catch it."""
        sys.modules.update(modules)
        if picture := trial.picture:
            del outcome["failure"]
            outcome["size"] = picture.size
            picture.thumbnail(LARGEST_POSTER, Image.Resampling.LANCZOS)
            picture.quantize().save(Path(out, "poster.png"), optimize=True)
        if trial.blocked_at:
            outcome["blocks"] = authors_line(trial.blocked_at, authors_folder)
        Path(out, "preview.json").write_text(json.dumps(outcome))
        # The game's threads and exit handlers are not waited for.
        os._exit(0)

    trial = Trial(Launch(*launch), end)
    # This Python may have what the browser's lacks.
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]
    try:
        trial.play()
    except BaseException as error:
        place = authors_line(traceback.extract_tb(error.__traceback__), authors_folder)
        cause = f"{type(error).__name__}: {error}".replace(FOLDER, authors_folder)
        outcome["failure"], trial.picture = f"{place}: {cause}", None
        if name := absent_cause(error, absent):
            outcome["needs"] = name
    end()


if __name__ == "__main__":
    # Only now, as Python may have found its packages through the real home folder.
    os.environ.update(json.loads(sys.argv[3]))
    main(sys.argv[1], **json.loads(sys.argv[2]))
