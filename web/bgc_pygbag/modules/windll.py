"""`ctypes.windll`, for the calls that games make of Windows. Any other is missing, as it is on Linux."""

import re
import sys
from collections.abc import Callable
from types import ModuleType, SimpleNamespace
from typing import Any

from .. import modules
from ..desktop.display import DESKTOP_SIZE
from ..patching import replace

LIBRARIES = ("user32", "kernel32", "shell32", "shcore", "winmm", "dwmapi", "gdi32")
WITHOUT_EFFECT = re.compile(
    r"Set(Process|Thread|CurrentProcess|Window|Console|Foreground|Focus|Priority|Layered)\w*|ShowWindow"
    r"|MoveWindow|FreeConsole|FlashWindow|time(Begin|End)Period|DwmSetWindowAttribute"
    r"|Get(\w*Window|WindowLong\w*|StdHandle|CurrentProcess)"
)
"""These place the window, or tune the console and the process, none of which a page has."""
ANSWERS = {"GetDpiForSystem": 96, "GetDpiForWindow": 96, "GetScaleFactorForDevice": 100}
WIDTH_METRICS, HEIGHT_METRICS = (0, 16, 78), (1, 17, 79)
"""The numbers by which GetSystemMetrics is asked for the size of the screen, the work area and the
desktop.
"""
BUTTONS = (
    {"OK": 1},
    {"OK": 1, "Cancel": 2},
    {"Abort": 3, "Retry": 4, "Ignore": 5},
    {"Yes": 6, "No": 7, "Cancel": 2},
    {"Yes": 6, "No": 7},
    {"Retry": 4, "Cancel": 2},
)
"""For each style of MessageBox, what each button returns."""


def _system_metric(index: int) -> int:
    return DESKTOP_SIZE[0] if index in WIDTH_METRICS else DESKTOP_SIZE[1] if index in HEIGHT_METRICS else 0


def _message_box(_window: object, text: str, title: str, style: int) -> int:
    results = BUTTONS[min(style & 7, len(BUTTONS) - 1)]
    return results[modules.host.ask(f"{title}\n{text}", None, list(results))[1]]


class _Library:
    def __getattr__(self, name: str) -> Callable[..., int]:
        if name == "GetSystemMetrics":
            return _system_metric
        if name == "MessageBoxW":
            return _message_box
        if name in ANSWERS or WITHOUT_EFFECT.fullmatch(name):
            return lambda *_: ANSWERS.get(name, 0)
        raise AttributeError(f"Windows' function {name} is not there in a browser. Do without it there.")


class _Libraries(SimpleNamespace):
    def __getattr__(self, name: str) -> _Library:
        if name.lower().removesuffix(".dll") not in LIBRARIES:
            raise AttributeError(f"Windows' library {name} is not there in a browser. Do without it there.")
        return _Library()


def mend(module: ModuleType) -> None:
    def missing(name: str) -> Any:
        # A package that finds `windll` would take this for Windows.
        is_game = not sys._getframe(1).f_code.co_filename.startswith(("/lib/", "<frozen"))
        if is_game and name == "windll":
            return _Libraries()
        if is_game and name == "WinDLL":
            return lambda library, **_: getattr(_Libraries(), library)
        raise AttributeError(f"module 'ctypes' has no attribute {name!r}")

    replace(module, __getattr__=missing)
