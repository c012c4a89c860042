"""Tkinter's message boxes and simple dialogs, as questions over the game.

The rest of Tkinter, and `turtle`, can be imported. Only calling a part of them is an error.
"""

import contextlib
from collections.abc import Callable
from types import ModuleType
from typing import Any, NoReturn

from .. import modules
from ..desktop.display import DESKTOP_SIZE
from ..patching import replace

OK, CANCEL = "OK", "Cancel"
BOXES: dict[str, dict[str, object]] = {
    "showinfo": {OK: "ok"},
    "showwarning": {OK: "ok"},
    "showerror": {OK: "ok"},
    "askquestion": {"Yes": "yes", "No": "no"},
    "askyesno": {"Yes": True, "No": False},
    "askokcancel": {OK: True, CANCEL: False},
    "askretrycancel": {"Retry": True, CANCEL: False},
    "askyesnocancel": {"Yes": True, "No": False, CANCEL: None},
}
"""What each message box returns for each of its buttons."""
DIALOGS: dict[str, Callable[[str], Any]] = {"askstring": str, "askinteger": int, "askfloat": float}


class Tk:
    """The root window, which a game makes only to hide it. It accepts any call, and shows nothing."""

    def __init__(self, *_: object, **__: object) -> None:
        """Accept Tk's options."""

    def winfo_screenwidth(self) -> int:
        return DESKTOP_SIZE[0]

    def winfo_screenheight(self) -> int:
        return DESKTOP_SIZE[1]

    def __getattr__(self, name: str) -> Callable[..., None]:
        return _unavailable("tkinter", "Tk().mainloop") if name == "mainloop" else lambda *_, **__: None


def _text(*parts: object) -> str:
    return "\n".join(str(part) for part in parts if part)


def _message_box(results: dict[str, object]) -> Callable[..., object]:
    def show(title: object = None, message: object = None, **options: object) -> object:
        _, button = modules.host.ask(_text(title, message, options.get("detail")), None, list(results))
        return results[button]

    return show


def _dialog(convert: Callable[[str], Any]) -> Callable[..., object]:
    def show(title: object, prompt: object, **options: Any) -> object:
        least, most, first = (options.get(name) for name in ("minvalue", "maxvalue", "initialvalue"))
        text, complaint = "" if first is None else str(first), ""
        while True:
            text, button = modules.host.ask(_text(title, prompt, complaint), text, [OK, CANCEL])
            if button == CANCEL:
                return None
            with contextlib.suppress(ValueError):
                value = convert(text)
                if (least is None or value >= least) and (most is None or value <= most):
                    return value
            limits = [
                f"{word} {it}" for word, it in (("at least", least), ("at most", most)) if it is not None
            ]
            complaint = ", ".join([f"Type a {'whole ' * (convert is int)}number", *limits]) + "."

    return show


def _unavailable(module: str, name: str) -> type:
    """Make something that can be imported and subclassed, and that says what is wrong when it is called."""

    def refuse(*_: object, **__: object) -> NoReturn:
        raise NotImplementedError(f"{module}.{name} cannot run in a browser. Draw this with pygame instead.")

    return type(name, (), {"__init__": refuse})


def fill(module: ModuleType) -> None:
    name = module.__name__

    def missing(attribute: str) -> object:
        # Python then imports a submodule, as for `from tkinter import messagebox`.
        if attribute.startswith("__") or (name == "tkinter" and attribute.islower()):
            raise AttributeError(attribute)
        return _unavailable(name, attribute)

    replace(module, __getattr__=missing)
    if name == "tkinter":
        replace(module, Tk=Tk, TclError=type("TclError", (Exception,), {}))
    elif name == "tkinter.messagebox":
        replace(module, **{function: _message_box(results) for function, results in BOXES.items()})
    elif name == "tkinter.simpledialog":
        replace(module, **{function: _dialog(convert) for function, convert in DIALOGS.items()})
