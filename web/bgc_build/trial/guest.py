"""Runs in the sandbox: starts the guest of a game's kind, and lets it report what it has seen."""

import base64
import importlib
import json
import sys
import zlib
from collections.abc import Mapping
from typing import Any, NoReturn

import pygame

from bgc_pygbag.tracebacks import describe

GAME_FOLDER = "/game/"

host: Any = None
"""The functions that sandbox.mjs lends."""
_imported_before: set[str] = set()


def run(lent: Any, guest: str, settings: str) -> None:
    global host
    host = lent
    importlib.import_module(guest).main(**json.loads(settings))


def begin() -> None:
    """Mark the point from which imports, and the need for more of the runtime, are the game's."""
    host.markBeginning()
    _imported_before.update(sys.modules)


def finish(seen: Mapping[str, object], **outcome: object) -> NoReturn:
    """End the run with these fields of its Outcome. The game gets no chance to catch this."""
    imported = sorted(sys.modules.keys() - _imported_before)
    host.finish(json.dumps({"seen": seen, "imported": imported, **outcome}))
    raise AssertionError("The process has ended.")


def crash(error: BaseException, doubt: str = "") -> dict[str, str]:
    """Describe an exception as a Crash, with the frames that a desktop would show."""
    # The game's own handler of a failed import may have failed in turn.
    first = error.__context__ if isinstance(error.__context__, ModuleNotFoundError) else error
    module = next((it.name for it in (error, first) if isinstance(it, ModuleNotFoundError)), None)
    return {"traceback": describe(error), "missing_module": module or "", "doubt": doubt}


def picture(surface: pygame.Surface) -> dict[str, object]:
    """Describe a surface, so that the builder can make a PNG file of it."""
    rgb = base64.b64encode(zlib.compress(pygame.image.tobytes(surface, "RGB"), 1)).decode()
    key = surface.get_colorkey()
    return {"rgb": rgb, "size": surface.size, "colorkey": key and key[:3]}
