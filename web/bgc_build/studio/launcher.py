"""Plays the engine game in the folder above in a window. Download Source adds this, with the engine."""

import asyncio
import os
import tomllib
from pathlib import Path

import pygame

from bgc_engine._hosts import Config, Host, import_main
from bgc_engine._hosts.desktop.host import DesktopHost, TitleCard
from bgc_engine._hosts.desktop.storage import Storage

DEFAULT_SIZE = (240, 240)


def play(folder: Path) -> None:
    os.chdir(folder)
    pygame.display.init()
    game = tomllib.loads(Path("game.toml").read_text(encoding="utf-8-sig"))
    module = import_main(str(folder))
    card = TitleCard(game.get("title", folder.name), game.get("goal", ""), game.get("controls", {}))
    config = Config(game["id"], game.get("size", DEFAULT_SIZE))
    Host.active = DesktopHost(config, module.GAME, card, Storage(folder / ".records"))
    asyncio.run(module.main())


if __name__ == "__main__":
    play(Path(__file__).resolve().parents[1])
