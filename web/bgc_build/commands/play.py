"""`play`: a game in a desktop window."""

import os

import pygame
from platformdirs import user_data_path

from ..kinds import kind_of
from ..packages import desktop_packages
from ..project.manifest import GameInfo
from ..project.source import read_source
from ..support.errors import UserError
from ..support.findings import notes
from .report import print_notes

_WINDOWLESS_DRIVERS = "offscreen", "dummy"


def play(game: GameInfo) -> None:
    source = read_source(game)
    packages, remarks = desktop_packages(source)
    print_notes(notes(game.id, remarks))
    records = user_data_path("bgc", appauthor=False).absolute()
    try:
        _open_display(game)
        finished = kind_of(source).play(source, packages, records)
    finally:
        pygame.quit()
    if not finished:
        raise UserError(f"{game.id} stopped with the error above. Correct it and play again.")


def _open_display(game: GameInfo) -> None:
    """Start pygame's display, and refuse SDL's fallback to a driver that shows nothing."""
    remedy = f"Run this on a desktop, or use `dev {game.id}` and a browser."
    try:
        pygame.display.init()
    except pygame.error as error:
        raise UserError(f"There is no display to open a window on ({error}). {remedy}") from error
    if pygame.display.get_driver() in _WINDOWLESS_DRIVERS and not os.environ.get("SDL_VIDEODRIVER"):
        raise UserError(f"There is no display to open a window on. {remedy}")
