"""Runs an engine game in a desktop window."""

import asyncio
import contextlib
import sys
import traceback
from pathlib import Path
from typing import Any

from bgc_engine._hosts import Config, Host, import_main
from bgc_engine._hosts.desktop.host import DesktopHost, TitleCard
from bgc_engine._hosts.desktop.storage import Storage
from bgc_engine.game import Game

from ...project.manifest import GameInfo


def open_host(game: GameInfo, definition: Game[Any], records: Path) -> DesktopHost:
    card = TitleCard(game.title, game.goal or game.blurb, game.controls)
    return DesktopHost(Config(game.id, game.size), definition, card, Storage(records))


def run(game: GameInfo, records: Path) -> bool:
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
