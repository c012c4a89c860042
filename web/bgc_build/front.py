"""What a game's page shows before Python has loaded: its poster, its cast and its title menu."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

from .cache import cached_folder, digest
from .catalog import ENGINE, GameInfo
from .sources import Files
from .tools import run_tool

SITTING_SECONDS = 60


@dataclass(frozen=True)
class Front:
    poster: bytes
    menu: list[str]
    modes: list[str]
    cast: list[tuple[str, str]]
    """Names, and pictures as data URLs."""
    targets: list[tuple[str, tuple[int, int, int, int], list[str]]]
    steered: bool
    fire_label: str
    pausable: bool


def front_of(game: GameInfo, files: Files) -> Front:
    """The game's own code draws it, in a process of its own, where it can do the build no harm."""
    script = Path(__file__).with_name("sitting.py")

    def fill(folder: Path) -> None:
        run_tool(
            [sys.executable, "-B", "-P", script, game.folder, *map(str, game.size), folder],
            cwd=game.folder,
            env={**os.environ, "SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"},
            timeout=SITTING_SECONDS,
            failure=f"{game.id} fails before its title screen. Correct this and build again:",
        )

    key = digest(script, str(game.size), *files.values(), *sorted(ENGINE.rglob("*.py")))
    folder = cached_folder(f"front-{key}", fill)
    return Front((folder / "poster.png").read_bytes(), **json.loads((folder / "front.json").read_bytes()))
