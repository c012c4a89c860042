"""`play`: a game in a desktop window."""

import asyncio
import contextlib
import os
import subprocess
import sys
import traceback
from pathlib import Path
from typing import Any

import pygame
from platformdirs import user_data_path

from bgc_engine.game import Game
from bgc_engine.hosts import Config, Host, import_main
from bgc_engine.hosts.desktop.host import DesktopHost, TitleCard
from bgc_engine.hosts.desktop.storage import Storage

from .catalog import GameInfo
from .errors import UserError
from .sources import is_plain

_UNSEEN_DRIVERS = "offscreen", "dummy"


def play(game: GameInfo) -> None:
    plain = is_plain(game)
    try:
        _open_display(game)
        finished = _run_script(game) if plain else _run_on_engine(game)
    finally:
        pygame.quit()
    if not finished:
        raise UserError(f"{game.id} stopped with the error above. Correct it and play again.")


def open_host(game: GameInfo, definition: Game[Any], records: Path) -> DesktopHost:
    card = TitleCard(game.title, game.goal or game.blurb, game.controls)
    return DesktopHost(Config(game.id, game.size), definition, card, Storage(records))


def _open_display(game: GameInfo) -> None:
    """Without a display SDL falls back to a driver that shows nothing, which only a test would ask for."""
    remedy = f"Run this on a desktop, or use `bgc dev {game.id}` and a browser."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"There is no display to open a window on ({error}). {remedy}") from error
    if pygame.display.get_driver() in _UNSEEN_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise UserError(f"There is no display to open a window on. {remedy}")


def _run_script(game: GameInfo) -> bool:
    pygame.quit()
    return subprocess.run([sys.executable, "-B", "main.py"], cwd=game.folder, check=False).returncode == 0


def _run_on_engine(game: GameInfo) -> bool:
    records = user_data_path("bgc", appauthor=False).absolute()
    # The game may be one of those inside the installation.
    sys.dont_write_bytecode = True
    with contextlib.chdir(game.folder):
        try:
            module = import_main(str(game.folder))
            Host.active = open_host(game, module.GAME, records)
            asyncio.run(module.main())
        except Exception:
            traceback.print_exc()
            return False
    return True
