"""Runs in the sandbox: plays a plain game's first seconds, with no input, on a clock of its own."""

import itertools
import json
import random
import sys
import traceback
from collections import deque
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NoReturn

import pygame
from pyodide.ffi import can_run_sync

from bgc_pygbag.browser import BrowserStacks, limit_recursion
from bgc_pygbag.desktop import clipboard
from bgc_pygbag.files import encoding
from bgc_pygbag.files.paths import real_path
from bgc_pygbag.patching import call_before, replace
from bgc_pygbag.pygbag_names.local_storage import LocalStorage
from bgc_pygbag.runner import Runner
from bgc_pygbag.scheduler.timeline import FRAME
from bgc_pygbag.script import Launch

from ...trial import guest

POSTER_SECONDS = (2, 4, 8)
"""The poster is taken at the first of these moments when the screen is not blank."""
QUIT_SECONDS = 0.002
"""On the trial's stopwatch, this lets a game that ignores its QUIT go round its loop a few more times."""
ANSWER = "1"
"""What input() gets. It will do for a name, a number or a choice from a list."""
PAGE_MODULES = ("js", "pyodide.http", "pyodide.code", "webbrowser")
MAX_POLLED_KEYS = 40
"""A game that asks about more keys than this goes through them all, which says nothing of its controls."""


class PageStandIn:
    """Stands in for the page, and for anything that the game gets from it."""

    was_relied_on = False
    """Whether the game has taken a decision or a value from one, where a real page might differ."""

    def __getattr__(self, name: str) -> "PageStandIn":
        if name.startswith("__"):
            raise AttributeError(name)
        return PageStandIn()

    def __call__(self, *_: object, **__: object) -> "PageStandIn":
        return PageStandIn()

    __getitem__ = __call__

    def __setitem__(self, *_: object) -> None:
        """Accept the value, as a page would."""

    def __await__(self) -> Any:
        """Wait for ever, as no request is answered here."""
        return sys.modules["asyncio"].Future().__await__()


def _giving(value: object) -> Any:
    def convert(*_: object) -> object:
        PageStandIn.was_relied_on = True
        return value

    return convert


for _name, _value in {
    "bool": True,
    "str": "",
    "int": 1,
    "index": 1,
    "float": 1.0,
    "len": 0,
    "iter": iter(()),
    "contains": False,
    "eq": False,
}.items():
    setattr(PageStandIn, f"__{_name}__", _giving(_value))


class TrialStacks(BrowserStacks):
    """The next frame comes at once here, so only a thread needs JSPI."""

    def __init__(self, trial: "Trial") -> None:
        super().__init__(guest.host, lambda: None)
        self._trial = trial

    def can_suspend(self) -> bool:
        return True

    def next_frame(self) -> float:
        return self._trial.next_frame(suspended=True)

    def spawn(self, function: Any) -> None:
        if not can_run_sync():
            self._trial.end(
                unfinished="it starts a thread or recurses deeply, which takes a newer Node to try."
            )
        super().spawn(function)


class Observer:
    """Notes what the game tells pygame."""

    def __init__(self, launch: Launch) -> None:
        self.text_files: set[str] = set()
        """The files that it has read in the default encoding."""
        encoding.install(
            launch.encoding, lambda file: self.text_files.add(str(Path(real_path(str(file))).absolute()))
        )
        self.captions: dict[str, list[str]] = {}
        """The texts that each line has given the window, in order."""
        self.polled: set[int] = set()
        self.uses_fonts = False
        set_caption, get_pressed, polled = pygame.display.set_caption, pygame.key.get_pressed, self.polled

        def note_caption(title: str, *rest: Any) -> None:
            set_caption(title, *rest)
            caller = sys._getframe(1)
            self.captions.setdefault(f"{caller.f_code.co_filename}:{caller.f_lineno}", []).append(title)

        class Pressed(pygame.key.ScancodeWrapper):
            def __getitem__(self, key: Any) -> Any:
                polled.add(key)
                return False

        def note_keys() -> Pressed:
            return Pressed([False] * len(get_pressed()))

        replace(pygame.display, set_caption=note_caption)
        replace(pygame.key, get_pressed=note_keys)
        call_before(pygame.font.FontType, "render", lambda: setattr(self, "uses_fonts", True))

    def report(self) -> dict[str, object]:
        keys = [name for name, key in vars(pygame).items() if name.startswith("K_") and key in self.polled]
        return {
            # A caption that keeps changing shows a score or a frame rate.
            "captions": [(texts[0], len(texts)) for texts in self.captions.values() if len(set(texts)) == 1],
            "keys": keys if len(keys) <= MAX_POLLED_KEYS else [],
            "text_files": sorted(self.text_files),
            "uses_fonts": self.uses_fonts,
        }


class Uploads:
    """Notes the surfaces that a game hands to its shaders.

    With no GPU here, one of them must do for a poster.
    """

    def __init__(self) -> None:
        self._surfaces: deque[pygame.Surface] = deque(maxlen=20)
        readers = {pygame.Surface: ("get_view", "get_buffer"), pygame.image: ("tobytes", "tostring")}
        for owner, names in readers.items():
            replace(owner, **{name: self._noting(getattr(owner, name)) for name in names})

    def _noting(self, read: Any) -> Any:
        def note(surface: pygame.Surface, *args: Any, **kwargs: Any) -> Any:
            if sys._getframe(1).f_code.co_filename.startswith(guest.GAME_FOLDER):
                self._surfaces.append(surface)
            return read(surface, *args, **kwargs)

        return note

    def like(self, window: pygame.Surface) -> pygame.Surface | None:
        """Give the fullest of those that have the window's shape, at the window's size."""
        shape = window.width / window.height
        alike = [it for it in set(self._surfaces) if abs(it.width / max(1, it.height) - shape) < 0.02]
        fullest = max(alike, key=lambda it: (sum(pygame.transform.average_color(it)), it.size), default=None)
        if fullest is None:
            return None
        picture = pygame.Surface(window.size)
        picture.blit(pygame.transform.scale(fullest, window.size))
        return picture


class Trial:
    """Gives the game its frames, until it has drawn a poster and has shown whether it blocks."""

    def __init__(self, launch: Launch) -> None:
        self._picture: pygame.Surface | None = None
        self._blocked_at: tuple[str, int | None] | None = None
        """Where the game is, if it is in a loop that cannot go on without JSPI."""
        self._frames, self._now, self._was_asked = itertools.count(), 0.0, False
        page: Any = PageStandIn()
        self._items: dict[str, str] = {}
        storage = LocalStorage(lambda: self._items, lambda items: setattr(self, "_items", items))
        vars(page).update(localStorage=storage, bgcReportScore=lambda *_: 0, bgcRequest=_refuse_request)
        page.window = page
        # Each look at this stopwatch takes the same time, so the poster is the same on any machine.
        stopwatch = itertools.count(0, 1e-5).__next__
        pointer = SimpleNamespace(look=bool, takeX=int, takeY=int, isFinger=bool)
        devices = SimpleNamespace(
            pointer=pointer, field=PageStandIn(), gamepads=PageStandIn(), opengl=guest.host.opengl
        )
        self._runner = Runner(launch, page, stopwatch, lambda: None, TrialStacks(self), self._answer, devices)
        clipboard.install(SimpleNamespace(read=str, write=len))
        self._observer = Observer(launch)
        self._uploads = Uploads() if guest.host.opengl else None
        self._size: tuple[int, int] | None = None
        self._seen_before_quit: dict[str, object] | None = None
        sys.modules.update(dict.fromkeys(PAGE_MODULES, page))
        random.seed(1)

    def play(self) -> NoReturn:
        guest.begin()
        limit_recursion()
        try:
            while self._runner.advance(self.next_frame(suspended=False)):
                pass
        except BaseException as error:
            self._picture = self._size = None
            self.end(crash=guest.crash(error, self._doubt(error)))
        self._take_picture()
        if self._runner.yield_policy.has_awaited:
            self._blocked_at = None
        self.end()

    def next_frame(self, *, suspended: bool) -> float:
        if self._seen_before_quit:
            self.end()
        policy = self._runner.yield_policy
        if self._runner.display.drawn:
            guest.host.markFirstFrame()
        if self._now in POSTER_SECONDS:
            self._take_picture()
        blocks = suspended and policy.input_yields > 0
        self._blocked_at = _games_line() if blocks else None
        # An async game may only be showing its logo, which it can do without JSPI.
        is_settled = not suspended or (blocks and not policy.has_awaited)
        if self._now == POSTER_SECONDS[-1] or (
            is_settled and self._now in POSTER_SECONDS and self._has_poster()
        ):
            self._quit()
        self._now = next(self._frames) * FRAME
        return self._now

    def end(self, **outcome: object) -> NoReturn:
        # Many games fail on their way out, on a desktop too, and their players never notice.
        if self._seen_before_quit:
            guest.finish(self._seen_before_quit)
        guest.finish(self._seen(), **outcome)

    def _quit(self) -> None:
        """Give the game its QUIT, to see what it needs for saving, since a closing page cannot wait."""
        self._seen_before_quit = self._seen()
        guest.host.markQuit()
        self._runner.request_quit(QUIT_SECONDS)

    def _seen(self) -> dict[str, object]:
        drawn: dict[str, object] = {"size": self._size} if self._size else {}
        drawn |= {"poster": guest.picture(self._picture)} if self._picture else {}
        return {**self._observer.report(), **drawn, "blocked_at": self._blocked_at}

    def _answer(self, _text: str, _can_wait: bool, form: str) -> SimpleNamespace:
        field, buttons = json.loads(form)
        self._was_asked |= field is not None or len(buttons) > 1
        return SimpleNamespace(answer=ANSWER, button=buttons[0])

    def _doubt(self, error: BaseException) -> str:
        if self._was_asked:
            return f'after input() or a dialog was answered with "{ANSWER}"'
        if PageStandIn.was_relied_on or PageStandIn.__name__ in str(error):
            return "after it asked the page for something that only a browser has"
        return ""

    def _has_poster(self) -> bool:
        pixels = pygame.image.tobytes(self._picture, "RGB") if self._picture else b""
        return pixels[3:] != pixels[:-3]

    def _take_picture(self) -> None:
        if not self._has_poster() and (screen := self._runner.display.surface):
            is_opengl, self._size = self._runner.display.opengl.is_open, screen.size
            self._picture = self._uploads.like(screen) if self._uploads and is_opengl else screen.copy()


def _refuse_request(*_: object) -> SimpleNamespace:
    PageStandIn.was_relied_on = True
    return SimpleNamespace(done=True, error="a trial run has no network")


def _games_line() -> tuple[str, int | None] | None:
    for frame, line in traceback.walk_stack(sys._getframe()):
        path = frame.f_code.co_filename
        if path.startswith(guest.GAME_FOLDER):
            return path, line
    return "", None


def main(launch: list[Any]) -> None:
    Trial(Launch(*launch)).play()
