"""Plays a game, at its own speed however often it is asked for a frame."""

import atexit
import math
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pygame

from . import input as devices_input
from . import modules
from .desktop import fonts, older_python, prompt, shutdown, sound, timing
from .desktop.display import LONG_WAIT, Display
from .desktop.opengl import OpenGlWindow
from .files import encoding, listing, paths
from .files.empty_folders import make_empty_folders
from .patching import call_before, replace
from .pygbag_names import window
from .scheduler import recursion
from .scheduler.loop import FrameLoop
from .scheduler.stacks import Stacks
from .scheduler.threads import Threads
from .scheduler.timeline import FRAME, Timeline
from .scheduler.yield_policy import YieldPolicy
from .script import Launch, run_script

JITTER = 0.004
"""A frame's first step may be this early, or a display that runs at the game's own rate would stutter."""
MAX_LAG_SECONDS = 0.25
CATCH_UP_SECONDS = 0.05
MAX_STEPS = 64


def _all_files(_file: object) -> bool:
    return True


def _no_files(_file: object) -> bool:
    return False


class Runner:
    """Adapts pygame and asyncio to the page, then runs the game one step at a time.

    A step ends when the game awaits or, given JSPI, when a blocking loop has gone round.
    """

    def __init__(
        self,
        launch: Launch,
        page: Any,
        stopwatch: Callable[[], float],
        release_audio: Callable[[], None],
        stacks: Stacks,
        ask: Callable[[str, bool, str], Any],
        devices: Any = None,
    ) -> None:
        self._timeline = Timeline(stopwatch, 1 / launch.fps)
        self._stacks, self._stopwatch = stacks, stopwatch
        self.yield_policy = YieldPolicy(self._timeline, stacks, self._suspend_until)
        self._loop = FrameLoop(self._timeline, self.yield_policy.expect_await)
        self._loop.install()
        # This comes before the timing, so that its hooks run after the game has waited for its next frame.
        if devices:
            devices_input.install(devices, self._timeline)
        self._timers = timing.install(self._timeline, self.yield_policy)
        opengl = OpenGlWindow(getattr(devices, "opengl", None))
        self.display = Display(self._timeline, self.yield_policy, opengl)
        sound.install(self.yield_policy, release_audio)
        window.install(page)
        make_empty_folders(Path.cwd())
        paths.install()
        listing.install()
        if launch.encoding != "utf-8":
            encoding.install(launch.encoding)
        fonts.install()
        older_python.install()
        self._threads = Threads(self._timeline, stacks, self.yield_policy)
        self._threads.install()
        recursion.install(
            stacks, {str(Path(path).absolute()): it for path, it in launch.deep_functions.items()}
        )
        self.console = prompt.Console(self._timeline, stacks, self.yield_policy, ask)
        question = self.console.put_question
        modules.install(
            modules.Host(page, stacks.can_suspend, self._threads.wait_until, question, self.display)
        )
        # pygame's own exit handler would run before the last pictures and sounds have had their time.
        atexit.unregister(pygame.quit)
        self.close_pygame, close_window = pygame.quit, pygame.display.quit
        replace(pygame, quit=self._quit)
        replace(pygame.display, quit=lambda: self._close(close_window))
        call_before(pygame, "init", self._reopen)
        call_before(pygame.display, "init set_mode", self._reopen)
        call_before(pygame.event, "get", self._end_if_quit)
        # A browser has no system fonts, and the author can do nothing about it.
        warnings.filterwarnings("ignore", module="pygame.sysfont")
        self._script = self._loop.start(self._run(launch))
        self._has_quit = self._is_closed = self._stopped = self._too_slow = False
        self.page_time = self._frame_cost = 0.0
        self._frame_steps = 0
        self._deadline: shutdown.QuitDeadline | None = None
        self._is_exiting = self._has_exited = False

    @property
    def is_cut_off(self) -> bool:
        """Whether the game was asked to quit, and is over although its stack may still be suspended."""
        return bool(self._deadline) and self._has_exited

    def request_quit(self, seconds: float) -> None:
        """Give the game its QUIT. The next frame runs it to its end, without waiting for the page's clock.

        A game that is still going round its loop after `seconds` of real time is cut off.
        """
        if not self._deadline:
            self._deadline = shutdown.QuitDeadline(self._stopwatch, seconds)
            shutdown.post_quit()

    def cut_off(self) -> None:
        """Do what can be done for a game whose suspended stack will never be resumed."""
        if self._deadline:
            self._exit(self._deadline.was_open_before)

    async def _run(self, launch: Launch) -> None:
        try:
            await run_script(launch)
        except SystemExit:
            if not self._loop.run_is_waiting:
                raise

    def _quit(self) -> None:
        """Stand in for `pygame.quit`."""
        if not self._loop.run_is_waiting:
            self._timers.clear()
            self._has_quit = True
            self._close(self.close_pygame)

    def _close(self, close: Callable[[], None]) -> None:
        """Close the window, unless the game has run ahead of the page, which has its end still to show."""
        if self._timeline.blocked < LONG_WAIT and not (self._loop.run_is_waiting or modules.nested_scripts):
            self.display.before_closing()
            self._is_closed = True
            close()

    def _reopen(self) -> None:
        self._has_quit = self._is_closed = False

    def _end_if_quit(self) -> None:
        """End a loop that has called `pygame.quit`, as the failure of its next call would on a desktop."""
        if self._has_quit and not self._is_closed and self.yield_policy.input_yields:
            raise SystemExit

    def advance(self, now: float) -> bool:
        """Run the game up to `now` seconds, and say whether it goes on. Raises what it leaves uncaught.

        While the game blocks, this does not return: it takes further frames from `Stacks.next_frame`.
        """
        self._begin_frame(now)
        try:
            self._run_steps()
        except BaseException as error:
            self._exit(_all_files if isinstance(error, SystemExit) else _no_files)
            raise
        if self._stopped:
            self._exit(_all_files)
        elif self._deadline:
            self._exit(self._deadline.was_open_before)
        return not self._deadline and (not self._stopped or self._timeline.now > self.page_time + JITTER)

    def _exit(self, is_finished: Callable[[object], bool]) -> None:
        """Run the exit handlers, and flush the open files that the game has finished writing."""
        if not self._is_exiting:
            self._is_exiting = True
            if self._deadline:
                self._deadline.restart()
            self._timeline.begin_step(self._timeline.now)
            shutdown.run_exit_handlers()
            self._timeline.end_step()
        if not self._has_exited:
            self._has_exited = True
            shutdown.flush_open_files(is_finished)

    def _run_steps(self) -> None:
        while not self._stopped and self._begin_step(self._loop.next_due() if self._timeline.step else 0):
            if self._timeline.step > 1:
                self.yield_policy.expect_await()
            self._run_tasks()
            self._end_step()

    def _run_tasks(self) -> None:
        try:
            self._threads.run_ready()
            self._loop.step()
            self._threads.run_ready()
            idle = self._loop.idle and not self._threads.have_work
            self._stopped = idle or (self._has_quit and self._script.done())
            if self._stopped:
                self._loop.raise_unclaimed(math.inf)
        except SystemExit as request:
            self._stopped = True
            if isinstance(request.code, str):
                if not self.display.drawn:
                    raise
                print(request.code)
        except pygame.error:
            # Many games go on with their loop after `pygame.quit`. To the player, this failure is their end.
            self._stopped = True
            if not self._is_closed:
                raise

    def _suspend_until(self, due: float) -> None:
        """Suspend the game's stack until the game time `due`. Its threads may take steps meanwhile."""
        while True:
            self._threads.run_ready()
            is_last = due <= self._threads.next_due()
            self._end_step()
            while not self._begin_step(due):
                if self._deadline:
                    self._exit(
                        _no_files if self.yield_policy.is_computing else self._deadline.was_open_before
                    )
                self._begin_frame(self._stacks.next_frame())
            if is_last:
                return

    def _begin_frame(self, now: float) -> None:
        self.page_time, self._frame_steps, self._frame_cost = now, 0, 0.0
        self.display.show_due(now + JITTER)

    def _begin_step(self, due: float) -> bool:
        """Begin the step that is due at this game time, if it belongs in this frame, and say if it does."""
        now = self.page_time
        due = min(due, max(self._threads.next_due(), self._timeline.now))
        if self._deadline:
            is_computing = self.yield_policy.is_computing
            if (
                due == math.inf
                or self._has_exited
                or not self._deadline.allows_step(is_computing=is_computing)
            ):
                return False
        elif self._frame_steps == MAX_STEPS or due > now + (0 if self._frame_steps else JITTER):
            return False
        # On a device too slow to catch up, time is dropped: Clock.tick then reports the longer frame.
        if self._too_slow or now - due > MAX_LAG_SECONDS or self._frame_cost > CATCH_UP_SECONDS:
            due = max(due, now)
        self._frame_steps += 1
        self._timeline.begin_step(due)
        return True

    def _end_step(self) -> None:
        cost = self._timeline.end_step()
        self._too_slow = cost > FRAME
        self._frame_cost += cost
