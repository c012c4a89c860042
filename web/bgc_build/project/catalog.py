"""Finding games: where to look by default, which folders are games, and which one a name means."""

import itertools
import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import bgc_engine

from ..support.errors import UserError, nearest
from ..support.findings import Finding
from ..support.text import normalize_nfc
from .entry import CODE_FOLDERS, AmbiguousEntry, all_programs, own_modules, programs
from .identity import id_for, slug
from .manifest import GameInfo, name_in_site, read_game
from .never_published import is_environment, is_hidden
from .site import SITE_SETTINGS, SiteInfo
from .site.settings import read_site

ENGINE = Path(bgc_engine.__file__).parent
NOT_GAMES = ("build", "dist", "docs", "examples", "scripts", "tests", "tools", "venv")
"""Beside games, these are taken for one only if they have a main.py or a game.toml."""
MAX_TOOLS = 2
"""How many other programs one game's folder is expected to hold, such as a level editor."""
MAX_SEARCHED_FOLDERS = 200
"""How far a folder that is no game is searched, to tell its author of a game that lies deeper."""


@dataclass(frozen=True)
class Catalog:
    """The games in a folder."""

    games: list[GameInfo]
    skipped: list[Finding]
    """A note for each script or folder that may be a game, and is not built."""
    unreadable: Sequence[Finding] = ()
    """An error for each game that cannot be described, by the name of its folder or script."""


def default_folder() -> Path:
    """Give a checkout's own games. Once installed, give those in the working folder, or the bundled ones."""
    bundled = ENGINE.parent / "bgc_games"
    if not bundled.is_dir():
        return ENGINE.parent
    return next((folder for folder in (Path.cwd(), Path.cwd() / "games") if _game_folders(folder)), bundled)


def discover(folder: Path, *, keep_going: bool = False, url: str = "") -> Catalog:
    """Find the games of a folder, which is a game or holds several. `url` is for a site.toml that has none.

    A game that cannot be described raises UserError, unless the build is to `keep_going`.
    """
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}. Give --games a game's folder, or a folder of games.")
    folder = folder.resolve()
    site = read_site(folder)
    site = replace(site, url=site.url or url)
    games, unreadable = [], []
    skipped: list[Finding] = []
    candidates = _places(folder, site)
    for path in candidates:
        try:
            games.append(read_game(path, site))
        except UserError as error:
            name = name_in_site(path, site)
            if isinstance(error, AmbiguousEntry) and not keep_going and len(skipped) + 1 < len(candidates):
                skipped.append(Finding(name, f"It is not built. {error}"))
            elif keep_going:
                unreadable.append(Finding(name, str(error), is_error=True))
            else:
                raise
    skipped += _passed_over(folder, site, candidates, games)
    games, clashes = _with_distinct_ids(games)
    if clashes and not keep_going:
        raise UserError(clashes[0].text)
    if not (games or unreadable or clashes):
        definition = "A game is a folder with a main.py, or with a script that opens a pygame window."
        hints = [finding.text for finding in skipped] or ["`bgc new ID` makes one."]
        raise UserError(" ".join([f"There is no game in {folder}.", definition, *hints]))
    return Catalog(sorted(games, key=lambda game: (game.order, game.id)), skipped, unreadable + clashes)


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
    game = read_game(folders[0], read_site(folders[0])) if len(folders) == 1 else None
    return game if game and (not is_script or game.folder / game.entry == place) else None


def pick_game(name: str, games: Sequence[GameInfo]) -> GameInfo:
    """Give the game that has this id, this folder's name, or this path."""
    for game in games:
        is_named = name == game.id or normalize_nfc(name) == normalize_nfc(game.place.name)
        if is_named or (game.is_loose and os.path.realpath(name) == str(game.place)):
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


def _places(folder: Path, site: SiteInfo) -> list[Path]:
    """Give the folders and the loose scripts that are games.

    Scripts are games of their own in a folder of several games, or beside a site.toml.
    """
    if not _is_declared(folder):
        inner, scripts = _inner_games(folder), all_programs(folder, with_broken=True)
        loaded = {folder / path for script in scripts for path in own_modules(folder, script)}
        own = [path for path in inner if not any(it.is_relative_to(path) for it in loaded)]
        declared = list(filter(_is_declared, own))
        places = [*own, *(folder / script for script in scripts)]
        is_crowded = len(own) > MAX_TOOLS + 1 or len(programs(folder)) > MAX_TOOLS + 1
        if len(declared) > 1 or is_crowded or (len(places) > 1 and (folder / SITE_SETTINGS).is_file()):
            return [path for path in places if not _is_left_out(path, site)]
    return [path for path in _game_folders(folder) if not _is_left_out(path, site)]


def _is_left_out(place: Path, site: SiteInfo) -> bool:
    is_static = bool(site.static) and place.is_relative_to(site.path(site.static))
    return is_static or name_in_site(place, site) in site.leave_out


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
    return _inner_games(folder)


def _inner_games(folder: Path) -> list[Path]:
    inner = _inner_folders(folder)
    declared = [path for path in inner if _is_declared(path)]
    others = [path for path in inner if path not in declared and path.name not in NOT_GAMES]
    return sorted([*declared, *(game for path in others for game in _undeclared_game(path))])


def _undeclared_game(folder: Path) -> list[Path]:
    """Give a folder whose game has no main.py and no game.toml, or the folder in it that holds its code."""
    if programs(folder):
        return [folder]
    inner = [folder / name for name in (*CODE_FOLDERS, "game", "app")]
    return ([*filter(_is_declared, inner)] or [*filter(programs, inner)])[:1]


def _passed_over(
    folder: Path, site: SiteInfo, candidates: Sequence[Path], games: Sequence[GameInfo]
) -> Iterator[Finding]:
    """Name each script and folder that opens a window, and that is part of none of the games."""
    if _is_declared(folder):
        return
    loaded = {game.folder / path for game in games for path in own_modules(game.folder, game.entry)}
    others = [
        name
        for name in all_programs(folder)
        if not (folder / name in (*candidates, *loaded) or _is_left_out(folder / name, site))
    ]
    if candidates and (folder not in candidates or len(others) > MAX_TOOLS):
        remedy = "To make each script a game, put a site.toml beside them, which may be empty."
        for name in others:
            yield Finding(name, f"It is not built, as it lies loose beside another game. {remedy}")
    for inner in _inner_folders(folder):
        if _is_left_out(inner, site):
            continue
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


def _with_distinct_ids(games: Sequence[GameInfo]) -> tuple[list[GameInfo], list[Finding]]:
    """Give the games that have an id of their own, and an error for each of the others.

    Games in nameless folders that would share an id take the name of the folder above.
    """
    counts = Counter(game.id for game in games)
    by_id = defaultdict(list)
    for game in games:
        if game.unpinned and counts[game.id] > 1:
            name = id_for(game.folder.parent.name)
            game = replace(game, id=name, storage_id=name, unpinned={"id": name})
        by_id[game.id].append(game)
    clashes = [
        Finding(
            name_in_site(game.place, game.site),
            f'{same[0].place} and {same[1].place} both have the id "{game.id}". '
            "Give one of them another id in its game.toml, or in site.toml.",
            is_error=True,
        )
        for same in by_id.values()
        if len(same) > 1
        for game in same
    ]
    return [same[0] for same in by_id.values() if len(same) == 1], clashes
