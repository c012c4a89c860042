"""Runs in the sandbox: has an engine game draw its poster, and gives its title menu."""

import base64
import difflib
import io
import os
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pygame

import bgc_engine
from bgc_engine._core.signals import SignalKind
from bgc_engine._hosts import Config, import_main
from bgc_engine._hosts.desktop.bindings import own_keys_line
from bgc_engine._hosts.headless import HeadlessHost
from bgc_engine._hosts.markup import menu_markup
from bgc_engine._shell.scorebook import high_score_name
from bgc_engine.game import Game
from bgc_engine.language import use_language
from bgc_engine.rules import TICKS_PER_SECOND, Setup
from bgc_engine.sound import Sound
from bgc_engine.sprites import sprite

from ...trial import guest

POSTER_TICKS = 6 * TICKS_PER_SECOND


class QuietStage:
    """A stage for drawing a poster on, which ignores sound and speech."""

    record = 0
    calm = upright = small_screen = False
    rival: Any = None

    def play(self, sound: Sound, semitones: int = 0, pan: float = 0) -> None:
        """Ignore the sound."""

    def say(self, text: str) -> None:
        """Ignore the speech."""


def poster(game: Game[Any], size: tuple[int, int]) -> pygame.Surface:
    surface = pygame.Surface(size)
    if not game.draw_poster(surface, QuietStage()):
        run = game.new_run(Setup(1, game.default_mode or game.modes[0].id, 1, game.rules_version))
        view = game.new_view(run, QuietStage())
        bot = game.new_bot(1)
        for _ in range(POSTER_TICKS):
            if bot and not run.over:
                view.tick(run.step(bot(run)))
        view.draw(surface)
    return surface


def first_menus(game: Game[Any], size: tuple[int, int]) -> list[list[str]]:
    """Give the markup of the menus that an address can open on: the title's, and the daily run's."""
    host = HeadlessHost(Config("preview", size), {})
    host.launch(bgc_engine.run(game))
    menus = []
    for kind in SignalKind.ACTIVITY, SignalKind.DAILY:
        host.send(kind)
        menus.append(menu_markup(host.screen.menu) if host.screen.menu else [])
    return menus


def likely_mistakes(game: Game[Any]) -> Iterator[str]:
    """Give a note for each slip that the engine would pass over without a word."""
    known = [name for name in vars(Game) if not name.startswith("_")]
    for name in vars(type(game)).keys() - set(known):
        if close := difflib.get_close_matches(name, known, 1, cutoff=0.85):
            yield f'The engine does not read {type(game).__name__}.{name}. Did you mean "{close[0]}"?'
    ids = [mode.id for mode in game.modes]
    if game.default_mode and game.default_mode not in ids:
        yield f'default_mode is "{game.default_mode}", which is not one of: {", ".join(ids)}.'
    if len(set(ids)) < len(ids):
        yield "Two modes have the same id, so they share one record."
    if len({medal.id for medal in game.medals}) < len(game.medals):
        yield "Two medals have the same id, so winning one wins both."


def describe(warning: warnings.WarningMessage, folder: str) -> str:
    path = Path(warning.filename)
    place = (
        f"{path.relative_to(folder).as_posix()}, line {warning.lineno}: "
        if path.is_relative_to(folder)
        else ""
    )
    return f"{place}{warning.message}"


def words(game: Game[Any], size: tuple[int, int]) -> dict[str, object]:
    """Give the fields of the game's Preview that depend on the language."""
    menu, daily_menu = first_menus(game, size)
    return {
        "menu": menu,
        "daily_menu": daily_menu,
        "modes": [(mode.id, mode.label, high_score_name(game, mode.id)) for mode in game.modes],
        "medals": [medal[:3] for medal in game.medals],
        "cast": [name for name, _ in game.cast],
        "targets": game.targets,
        "fire_label": game.fire_label,
        "own_keys_line": own_keys_line(game),
    }


def load_game(folder: str, language: dict[str, Any]) -> Game[Any]:
    """Import the game anew, as its constants are translated when it loads."""
    use_language(language)
    forget_game(folder)
    game: Game[Any] = import_main(folder).GAME
    return game


def forget_game(folder: str) -> None:
    for name, module in list(sys.modules.items()):
        if str(getattr(module, "__dict__", {}).get("__file__")).startswith(f"{folder}/"):
            del sys.modules[name]


def preview(folder: str, size: tuple[int, int], languages: dict[str, Any]) -> dict[str, object]:
    """Give the fields of the game's Preview. Its poster is in the first of the `languages`."""
    first, *others = languages
    with warnings.catch_warnings(record=True, action="default") as caught:
        game = load_game(folder, languages[first])
        own_words = words(game, size)
        picture = poster(game, size)
    with warnings.catch_warnings(action="ignore"):
        translated = {tag: words(load_game(folder, languages[tag]), size) for tag in others}
    return {
        **own_words,
        "translated": translated,
        "poster": guest.picture(picture),
        "saves": game.saves,
        "notes": [
            *likely_mistakes(game),
            *(describe(it, folder) for it in caught or () if it.category is UserWarning),
        ],
        "cast": [(name, guest.picture(sprite(art))) for name, art in game.cast],
        "steered": not game.targets,
        "pausable": game.pausable,
    }


def studio_preview(folder: str, size: tuple[int, int], language: dict[str, Any]) -> dict[str, Any]:
    """Give only the fields that the game's page cannot do without."""

    def data_url(picture: pygame.Surface) -> str:
        pygame.image.save(picture, file := io.BytesIO(), "png")
        return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"

    os.chdir(folder)
    game = load_game(folder, language)
    return {
        **words(game, size),
        "cast": [(name, data_url(sprite(art))) for name, art in game.cast],
        "notes": list(likely_mistakes(game)),
        "steered": not game.targets,
        "pausable": game.pausable,
    }


def main(folder: str, size: list[int], languages: dict[str, Any]) -> None:
    os.chdir(folder)
    guest.begin()
    try:
        seen = preview(folder, (size[0], size[1]), languages)
    except BaseException as error:
        guest.finish({}, crash=guest.crash(error))
    guest.finish(seen)
