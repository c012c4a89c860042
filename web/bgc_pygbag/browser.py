"""The entry point for bgc_page/js/plain/run.js."""

import asyncio
import json
import os
import signal
import sys
import time
from collections.abc import Callable
from pathlib import Path
from types import FrameType, SimpleNamespace
from typing import Any

import js
from pyodide.ffi import can_run_sync, create_once_callable, create_proxy, run_sync

from .desktop import shutdown
from .files import streamed
from .patching import replace
from .runner import Runner
from .scheduler.stacks import Stacks
from .script import Launch
from .tracebacks import describe

MAX_BLANK_SECONDS = 2
"""A game that has shown nothing after this many seconds is taken to be running all the same."""
FRAME_KEY, DOWNLOAD_KEY = -1, -2
NEVER_INTERRUPTED = (str(Path(__file__).parent), str(Path(asyncio.__file__).parents[1]), "<frozen")
AT_ONCE: Any = SimpleNamespace(
    get_debug=lambda: False, call_soon=lambda callback, future, context: callback(future)
)
"""The event loop for a sleeping stack's future. The game's own loop stands still while the game blocks."""

limit_recursion = sys.modules["_bgc_pygame"].repairs.limitRecursion


class BrowserStacks(Stacks):
    """JSPI's stacks, which js/plain/stacks.js makes."""

    def __init__(self, page_side: Any, before_frame: Callable[[], None]) -> None:
        self._page_side, self._before_frame = page_side, before_frame
        self._sleepers: dict[int, asyncio.Future[float]] = {}

    def can_suspend(self) -> bool:
        return bool(can_run_sync())

    def next_frame(self) -> float:
        self._before_frame()
        self._page_side.blocked = True
        return self._sleep(FRAME_KEY)

    def resume(self, seconds: float) -> bool:
        """Give a frame to a game that has blocked, and say whether there was one."""
        if FRAME_KEY not in self._sleepers:
            return False
        self._page_side.blocked = False
        self._sleepers.pop(FRAME_KEY).set_result(seconds)
        return True

    def wait_for_download(self, downloads: Any, *wanted: object) -> None:
        """Suspend the game until a file has come. The page gives it no frames meanwhile."""
        if self.can_suspend() and downloads.isAwaited(*wanted):
            self._page_side.afterDownload(
                downloads, create_once_callable(lambda: self.wake(DOWNLOAD_KEY)), *wanted
            )
            self._sleep(DOWNLOAD_KEY)

    def spawn(self, function: Callable[[], None]) -> None:
        def run() -> None:
            limit_recursion()
            function()

        self._page_side.spawn(create_proxy(run, roundtrip=False))

    def sleep(self, key: int) -> None:
        self._sleep(key)

    def wake(self, key: int) -> None:
        self._sleepers.pop(key).set_result(0)

    def _sleep(self, key: int) -> float:
        future = self._sleepers[key] = asyncio.Future(loop=AT_ONCE)
        return float(run_sync(future))


def start(
    keyboard: str,
    release_audio: Callable[[], None],
    launch: str,
    stacks: Any,
    ask: Callable[[str, bool, str], Any],
    report: Callable[..., None],
    devices: Any,
) -> Callable[..., None]:
    """Set the game up, and give the function that runs a frame: `frame(seconds)`.

    Each frame ends with a `report` of "loading", "playing", "over" with the last words, or a traceback.
    A blocking game makes its reports from inside one call, which lasts for many frames.
    """
    os.environ["SDL_EMSCRIPTEN_KEYBOARD_ELEMENT"] = keyboard
    # The page makes a mouse of the fingers.
    os.environ["SDL_TOUCH_MOUSE_EVENTS"] = "0"

    def report_going_on() -> None:
        has_begun = runner.display.drawn or runner.page_time > MAX_BLANK_SECONDS
        report("over" if runner.is_cut_off else "playing" if has_begun else "loading")

    suspendable = BrowserStacks(stacks, report_going_on)
    settings = Launch(**json.loads(launch))
    runner = Runner(settings, js, time.perf_counter, release_audio, suspendable, ask, devices)

    def interrupt(_signal_number: int, code: FrameType | None) -> None:
        # The scheduler, and the library that it calls, must not be suspended half-way.
        if code and not code.f_code.co_filename.startswith(NEVER_INTERRUPTED):
            runner.yield_policy.while_computing()

    signal.signal(stacks.signal, interrupt)
    shutdown.sync_on_flush()
    replace(
        sys.modules["_bgc_library"],
        wait_for=lambda role: suspendable.wait_for_download(stacks.lateFiles, role),
    )
    if stacks.stream:
        streamed.install(stacks.stream, suspendable.wait_for_download)
    stacks.requestQuit = create_once_callable(runner.request_quit)
    stacks.close = create_once_callable(runner.close_pygame)
    stacks.cutOff = create_once_callable(runner.cut_off)

    def frame(seconds: float) -> None:
        if suspendable.resume(seconds):
            return None
        limit_recursion()
        try:
            goes_on = runner.advance(seconds)
        except BaseException as error:
            return report(describe(error))
        return report_going_on() if goes_on else report("over", runner.console.last_words())

    return frame
