"""Finding games, and reading what their game.toml says."""

import difflib
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bgc_engine

from .errors import UserError

ENGINE = Path(bgc_engine.__file__).parent
ID_PATTERN = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
RESERVED_IDS = ("assets", "embed", "notices", "runtime", "settings")
DEVICES = ("keyboard", "touch", "gamepad")
LARGEST_SIDE = 4096
_KINDS = {
    "id": str,
    "title": str,
    "blurb": str,
    "goal": str,
    "how_to_play": str,
    "size": list,
    "transpose": bool,
    "order": int,
    "controls": dict,
}
_KIND_NAMES = {str: "text in quotes", list: "a list", bool: "true or false", int: "a number", dict: "a table"}


@dataclass(frozen=True)
class GameInfo:
    folder: Path
    id: str
    title: str
    blurb: str = ""
    goal: str = ""
    how_to_play: str = ""
    size: tuple[int, int] = (240, 240)
    transpose: bool = False
    order: int = 100
    controls: Mapping[str, str] = field(default_factory=dict)


def nearest(word: str, known: Iterable[str]) -> str:
    """The remedy for a mistyped name."""
    names = sorted(known)
    close = difflib.get_close_matches(word, names, 1)
    return f'Did you mean "{close[0]}"?' if close else f"Use one of: {', '.join(names)}."


def slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "-", letters.lower()).strip("-")


def default_folder() -> Path:
    """A checkout's own games. Once installed: those in the working folder, else the ones that came with it."""
    bundled = ENGINE.parent / "bgc_games"
    if not bundled.is_dir():
        return ENGINE.parent
    return next((folder for folder in (Path.cwd(), Path.cwd() / "games") if _game_folders(folder)), bundled)


def _game_folders(folder: Path) -> list[Path]:
    if _is_game(folder):
        return [folder]
    return [path for path in sorted(folder.glob("[!.]*")) if _is_game(path)]


def find_games(folder: Path) -> list[GameInfo]:
    """`folder` is a game, or holds several."""
    if not folder.is_dir():
        raise UserError(f"There is no folder {folder}. Give --games a game's folder, or a folder of games.")
    folder = folder.resolve()
    games = [read_game(path) for path in _game_folders(folder)]
    if not games:
        raise UserError(
            f"There is no game in {folder}. A game is a folder with a main.py: `bgc new ID` makes one."
        )
    seen: dict[str, Path] = {}
    for game in games:
        if seen.setdefault(game.id, game.folder) != game.folder:
            raise UserError(
                f'{seen[game.id]} and {game.folder} both have the id "{game.id}". '
                "Give one of them another id in its game.toml."
            )
    return sorted(games, key=lambda game: (game.order, game.id))


def pick_game(name: str, games: Sequence[GameInfo]) -> GameInfo:
    for game in games:
        if name in (game.id, game.folder.name):
            return game
    raise UserError(f'There is no game called "{name}". {nearest(slug(name), (game.id for game in games))}')


def _is_game(folder: Path) -> bool:
    try:
        return (folder / "main.py").is_file() or (folder / "game.toml").is_file()
    except PermissionError:
        return False


def read_game(folder: Path) -> GameInfo:
    path = folder / "game.toml"
    if not (folder / "main.py").is_file():
        raise UserError(f"{folder} has a game.toml but no main.py. Add the game's main.py.")
    fields = _read_toml(path) if path.is_file() else {}
    _check_fields(path, fields, _KINDS)
    _check_fields(path, fields.get("controls", {}), dict.fromkeys(DEVICES, str))
    fields.setdefault("id", slug(folder.name))
    fields.setdefault("title", folder.name.replace("_", " "))
    if not ID_PATTERN.fullmatch(fields["id"]) or fields["id"] in RESERVED_IDS:
        raise UserError(
            f'{path}: "{fields["id"]}" cannot be an id. Set id = "my-game": small letters, digits and '
            f"hyphens, and none of {', '.join(RESERVED_IDS)}."
        )
    if "size" in fields:
        size = fields["size"] = tuple(fields["size"])
        if len(size) != 2 or not all(type(side) is int and 0 < side <= LARGEST_SIDE for side in size):
            raise UserError(f"{path}: size must be [width, height], each from 1 to {LARGEST_SIDE}.")
    return GameInfo(folder, **fields)


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError as error:
        raise UserError(f"{path} is not UTF-8. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise UserError(f'{path} is not valid TOML: {error}. Lines look like: title = "My Game"') from error


def _check_fields(path: Path, fields: Mapping[str, object], kinds: Mapping[str, type]) -> None:
    for key, value in fields.items():
        if key not in kinds:
            raise UserError(f'{path}: unknown key "{key}". {nearest(key, kinds)}')
        if type(value) is not kinds[key]:
            raise UserError(f"{path}: {key} must be {_KIND_NAMES[kinds[key]]}, not {value!r}.")
