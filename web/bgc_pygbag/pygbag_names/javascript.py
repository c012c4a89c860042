"""pygbag's helpers for talking to JavaScript."""

import asyncio
import importlib
import inspect
import json
import platform
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from types import SimpleNamespace
from typing import Any

_platform: Any = platform


def ffi(value: object = None, /, **fields: object) -> Any:
    """A JavaScript copy of a dict or a list."""
    return _platform.window.JSON.parse(json.dumps(fields if value is None else value))


def new(constructor: Any, *args: object, **options: object) -> Any:
    return constructor.new(*args, ffi(options)) if options else constructor.new(*args)


async def jsiter(generator: Iterable[object]) -> object:
    """Takes one value a frame from a JavaScript generator, and gives its last."""
    last = None
    for last in generator:  # noqa: B007
        await asyncio.sleep(0)
    return last


async def jsprom(promise: Awaitable[object]) -> object:
    return await promise


class Promise(asyncio.Future[Any]):
    """Pyodide turns a JavaScript promise into a future of the game's loop, and games call `then` on that."""

    def __getattr__(self, name: str) -> Any:
        if name not in ("then", "catch", "finally_"):
            raise AttributeError(name)
        return getattr(importlib.import_module("pyodide.webloop").PyodideFuture, name).__get__(self)


class EventTarget:
    """Passes the page's events, such as "upload", to the game's listeners."""

    def __init__(self) -> None:
        self._listeners: dict[str, list[Callable[[Any], Any]]] = defaultdict(list)

    def addEventListener(self, _host: object, kind: str, listener: Callable[[Any], Any], *_: object) -> None:
        self._listeners[kind].append(listener)

    def build(self, kind: str, fields: str) -> None:
        """Send an event, whose `fields` are a JSON object, to its listeners in the game's next frame."""

        async def tell(listener: Callable[[Any], Any]) -> None:
            result = listener(SimpleNamespace(**json.loads(fields)))
            if inspect.isawaitable(result):
                await result

        for listener in self._listeners[kind]:
            asyncio.ensure_future(tell(listener))  # noqa: RUF006 (the game's loop holds its tasks)
