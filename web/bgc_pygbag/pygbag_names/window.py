"""The names that pygbag adds to Python: `platform.window`, and its aliases of asyncio."""

import asyncio
import builtins
import contextlib
import platform
import sys
from types import ModuleType
from typing import Any

from ..patching import replace
from . import fetch, javascript

PAGE_NAMES = ("document", "navigator", "console", "Object", "Audio", "File")
PAGE_FUNCTIONS = ("eval", "fetch", "alert", "confirm", "prompt")


class Storage:
    """localStorage as pygbag shows it, with None for null. Memory stands in where it is blocked or full."""

    _page: Any
    _unsaved: dict[str, str]

    def __init__(self, page: Any) -> None:
        vars(self).update(_page=page, _unsaved={})

    def _keys(self) -> list[str]:
        saved = []
        with contextlib.suppress(Exception):
            saved = [self._page.localStorage.key(index) for index in range(self._page.localStorage.length)]
        return list(dict.fromkeys([*saved, *self._unsaved]))

    def getItem(self, key: object) -> str | None:
        value = self._unsaved.get(str(key))
        with contextlib.suppress(Exception):
            value = self._page.localStorage.getItem(str(key)) if value is None else value
        return value if isinstance(value, str) else None

    def setItem(self, key: object, value: object) -> None:
        text = str(value).lower() if isinstance(value, bool) else str(value)
        self._unsaved[str(key)] = text
        with contextlib.suppress(Exception):
            self._page.localStorage.setItem(str(key), text)
            del self._unsaved[str(key)]

    def removeItem(self, key: object) -> None:
        self._unsaved.pop(str(key), None)
        with contextlib.suppress(Exception):
            self._page.localStorage.removeItem(str(key))

    def clear(self) -> None:
        self._unsaved.clear()
        with contextlib.suppress(Exception):
            self._page.localStorage.clear()

    def key(self, index: int) -> str | None:
        return dict(enumerate(self._keys())).get(index)

    @property
    def length(self) -> int:
        return len(self._keys())

    def __getattr__(self, key: str) -> str | None:
        return self.getItem(key)

    def __setattr__(self, key: str, value: object) -> None:
        self.setItem(key, value)

    def __contains__(self, key: object) -> bool:
        return self.getItem(key) is not None

    __getitem__, __setitem__, __delitem__ = getItem, setItem, removeItem


class Window:
    """`platform.window`: the page's global object, with None for a name that it lacks."""

    _page: Any

    def __init__(self, page: Any) -> None:
        vars(self).update(_page=page, localStorage=Storage(page))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._page, name, None)

    def __setattr__(self, name: str, value: object) -> None:
        setattr(self._page, name, value)


def install(page: Any) -> None:
    """Add pygbag's names to Python. `page` is JavaScript's global object."""
    window = Window(page)
    replace(platform, window=window, fopen=fetch.fopen, is_browser=True)
    replace(platform, **{name: getattr(window, name) for name in (*PAGE_NAMES, *PAGE_FUNCTIONS)})
    replace(platform, ffi=javascript.ffi, new=javascript.new, EventTarget=javascript.EventTarget())
    replace(platform, jsiter=javascript.jsiter, jsprom=javascript.jsprom)
    replace(asyncio, exit=False, sleep_ms=lambda ms=0: asyncio.sleep(ms / 1000), fetch=fetch, filelike=fetch)
    replace(builtins, aio=asyncio, true=True, false=False)
    package = ModuleType("pygbag")
    replace(package, aio=asyncio)
    sys.modules.update({"pygbag": package, "__EMSCRIPTEN__": platform})
    for alias in ("aio", "pygbag.aio"):
        sys.modules.update({alias: asyncio, f"{alias}.fetch": fetch, f"{alias}.filelike": fetch})
