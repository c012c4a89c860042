"""Runs in the sandbox: starts the guest of a game's kind, and lets it report what it has seen."""

import base64
import importlib
import json
import sys
import traceback
import zlib
from collections.abc import Mapping
from typing import Any, NoReturn

import pygame

GAME_FOLDER = "/game/"
OUR_FRAMES = ("/bgc_build/", "/_bgc_", "/bgc_pygbag/", "/asyncio/", "<frozen")

host: Any = None
"""The functions that sandbox.mjs lends."""
_imported_before: set[str] = set()


def run(lent: Any, guest: str, settings: str) -> None:
    global host
    host = lent
    importlib.import_module(guest).main(**json.loads(settings))


def begin() -> None:
    """Mark the point from which imports are the game's."""
    _imported_before.update(sys.modules)


def finish(seen: Mapping[str, object], **outcome: object) -> NoReturn:
    """End the run with these fields of its Outcome. The game gets no chance to catch this."""
    imported = sorted(sys.modules.keys() - _imported_before)
    host.finish(json.dumps({"seen": seen, "imported": imported, **outcome}))
    raise AssertionError("The process has ended.")


def crash(error: BaseException, doubt: str = "") -> dict[str, str]:
    """Describe an exception as a Crash, with the frames that a desktop would show."""
    report = traceback.TracebackException.from_exception(error)
    parts = [report]
    for part in parts:
        part.stack[:] = [it for it in part.stack if not any(ours in it.filename for ours in OUR_FRAMES)]
        parts += filter(None, [part.__cause__, part.__context__, *(part.exceptions or ())])
    module = error.name if isinstance(error, ModuleNotFoundError) else None
    return {"traceback": "".join(report.format()).rstrip(), "missing_module": module or "", "doubt": doubt}


def picture(surface: pygame.Surface) -> dict[str, object]:
    """Describe a surface, so that the builder can make a PNG file of it."""
    rgb = base64.b64encode(zlib.compress(pygame.image.tobytes(surface, "RGB"), 1)).decode()
    key = surface.get_colorkey()
    return {"rgb": rgb, "size": surface.size, "colorkey": key and key[:3]}
