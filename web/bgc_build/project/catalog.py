"""Finding games: where to look by default, which folders are games, and which one a name means."""

import itertools
import os
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import bgc_engine

from ..support.errors import UserError, nearest
from ..support.findings import Finding
from ..support.text import normalize_nfc
from .entry import CODE_FOLDERS, AmbiguousEntry, own_modules, programs
from .identity import id_for, slug
from .manifest import GameInfo, read_game
from .never_published import is_environment, is_hidden

ENGINE = Path(bgc_engine.__file__).parent
NOT_GAMES = ("build", "dist", "docs", "examples", "scripts", "tests", "tools", "venv")
"""Beside games, these are taken for one only if they have a main.py or a game.toml."""
MAX_SEARCHED_FOLDERS = 200
"""How far a folder that is no game is searched, to tell its author of a game that lies deeper."""


@dataclass(frozen=True)
class Catalog:
    """The games in a folder."""

    games: list[GameInfo]
    skipped: list[Finding]
    """A note for each script or folder that may be a game, and is not built."""


def default_folder() -> Path:
    """Give a checkout's own games. Once installed, give those in the working folder, or the bundled ones."""
    bundled = ENGINE.parent / "bgc_games"
    if not bundled.is_dir():
        return ENGINE.parent
    return next((folder for folder in (Path.cwd(), Path.cwd() / "games") if _game_folders(folder)), bundled)


def discover(folder: Path) -> Catalog:
    """Find the games of a folder, which is a game or holds several."""
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}. Give --games a game's folder, or a folder of games.")
    folder = folder.resolve()
    games, skipped = [], []
    candidates = _game_folders(folder)
    for path in candidates:
        try:
            games.append(read_game(path))
        except AmbiguousEntry as error:
            skipped.append(Finding(path.name, f"It is not built. {error}"))
            if len(skipped) == len(candidates):
                raise
    skipped += _passed_over(folder, candidates, games)
    if not games:
        definition = "A game is a folder with a main.py, or with a script that opens a pygame window."
        hints = [finding.text for finding in skipped] or ["`bgc new ID` makes one."]
        raise UserError(" ".join([f"There is no game in {folder}.", definition, *hints]))
    return Catalog(sorted(_with_distinct_ids(games), key=lambda game: (game.order, game.id)), skipped)


def find_games(folder: Path) -> list[GameInfo]:
    return discover(folder).games


def game_at(path: str) -> GameInfo | None:
    """Give the one game of the folder at this path, or of the folder that holds the script at it."""
    # Unlike Path's methods, these say no to a name that is too long for the system.
    is_script = path.endswith(".py") and os.path.isfile(path)  # noqa: PTH113
    if not (is_script or (path and os.path.isdir(path))):  # noqa: PTH112
        return None
    place = Path(path).resolve()
    folders = _game_folders(place.parent if is_script else place)
    game = read_game(folders[0]) if len(folders) == 1 else None
    return game if game and (not is_script or game.folder / game.entry == place) else None


def pick_game(name: str, games: Sequence[GameInfo]) -> GameInfo:
    """Give the game that has this id, this folder's name, or this path."""
    for game in games:
        if name == game.id or normalize_nfc(name) == normalize_nfc(game.folder.name):
            return game
    if elsewhere := game_at(name):
        return elsewhere
    raise UserError(f'There is no game called "{name}". {nearest(slug(name), (game.id for game in games))}')


def _is_declared(folder: Path) -> bool:
    try:
        return (folder / "main.py").is_file() or (folder / "game.toml").is_file()
    except OSError:
        return False


def _inner_folders(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*/") if path.is_dir() and not is_hidden(path.name))


def _game_folders(folder: Path) -> list[Path]:
    if _is_declared(folder):
        return [folder]
    inner = _inner_folders(folder)
    declared = [path for path in inner if _is_declared(path)]
    if scripts := programs(folder):
        # Beside games that have a main.py, a script is only a tool, unless it starts the one that there is.
        loaded = {folder / path for script in scripts for path in own_modules(folder, script)}
        if not declared or (len(declared) == 1 and declared[0] / "main.py" in loaded):
            return [folder]
    if len(declared) == 1 and declared[0].name.lower() in CODE_FOLDERS:
        return declared
    others = [path for path in inner if path not in declared and path.name not in NOT_GAMES]
    return sorted([*declared, *(game for path in others for game in _undeclared_game(path))])


def _undeclared_game(folder: Path) -> list[Path]:
    """Give a folder whose game has no main.py and no game.toml, or the folder in it that holds its code."""
    if programs(folder):
        return [folder]
    return [folder / name for name in CODE_FOLDERS if _is_declared(folder / name)][:1]


def _passed_over(folder: Path, candidates: Sequence[Path], games: Sequence[GameInfo]) -> Iterator[Finding]:
    """Name each script and folder that opens a window, and that is part of none of the games."""
    if _is_declared(folder):
        return
    loaded = {game.folder / path for game in games for path in own_modules(game.folder, game.entry)}
    if folder not in candidates:
        for name in programs(folder):
            remedy = "To build it, move it into a folder of its own."
            yield Finding(name, f"It is not built, as it lies loose beside other games. {remedy}")
    for inner in _inner_folders(folder):
        if not any(path.is_relative_to(inner) for path in (*candidates, *loaded, ENGINE.resolve())):
            for script in itertools.islice(_scripts_below(inner), 1):
                yield Finding(
                    inner.name,
                    f"It is not built, though {script} may be a game. To build it, add "
                    f'{inner / "game.toml"} with entry = "{script.relative_to(inner).as_posix()}", '
                    f"or give --games {script.parent}.",
                )


def _scripts_below(folder: Path) -> Iterator[Path]:
    queue = [folder]
    for place in itertools.islice(queue, MAX_SEARCHED_FOLDERS):
        if not is_environment(place):
            yield from (
                place / name for name in (["main.py"] if (place / "main.py").is_file() else programs(place))
            )
            queue += _inner_folders(place)


def _with_distinct_ids(games: Sequence[GameInfo]) -> list[GameInfo]:
    """Give the name of the folder above to games in nameless folders that would share an id."""
    counts = Counter(game.id for game in games)
    result: dict[str, GameInfo] = {}
    for game in games:
        if game.unpinned and counts[game.id] > 1:
            name = id_for(game.folder.parent.name)
            game = replace(game, id=name, storage_id=name, unpinned={"id": name})
        if (other := result.setdefault(game.id, game)) is not game:
            raise UserError(
                f'{other.folder} and {game.folder} both have the id "{game.id}". '
                "Give one of them another id in its game.toml."
            )
    return list(result.values())
