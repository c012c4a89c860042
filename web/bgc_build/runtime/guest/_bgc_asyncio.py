"""Runs in the browser: stands in for asyncio while Pyodide's C code starts, which imports it only to keep it."""

from typing import Any


def get_event_loop() -> Any:
    import asyncio

    return asyncio.get_event_loop()


def __getattr__(name: str) -> Any:
    if name.startswith("__"):
        raise AttributeError(name)
    import asyncio

    return getattr(asyncio, name)
