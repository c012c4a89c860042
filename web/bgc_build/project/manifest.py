"""A game's description: what its game.toml says, with defaults taken from its folder's name."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..support.cache import digest
from ..support.errors import UserError, nearest
from .caption import read_caption
from .entry import find_entry
from .settings_file import read_settings
from .touch import TouchControls, read_touch

ID_PATTERN = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
RESERVED_IDS = ("assets", "embed", "notices", "runtime", "settings")
DEVICES = ("keyboard", "touch", "gamepad")
NAMELESS_FOLDERS = ("app", "code", "game", "main", "source", "src", "web")
"""A game in one of these takes its id from its caption."""
LONGEST_ID = 64
LARGEST_SIDE = 4096
_TYPES = {
    "id": str,
    "storage_id": str,
    "title": str,
    "entry": str,
    "blurb": str,
    "goal": str,
    "how_to_play": str,
    "size": list,
    "transpose": bool,
    "order": int,
    "poster": str,
    "icon": str,
    "dependencies": list,
    "controls": dict,
    "touch": dict,
}
_TYPE_NAMES = {
    str: "text in quotes",
    list: "a list",
    bool: "true or false",
    int: "a whole number",
    dict: "a table",
}


@dataclass(frozen=True)
class GameInfo:
    """Where a game is, and how the site presents it. docs/game-toml.md explains the fields."""

    folder: Path
    id: str
    title: str
    storage_id: str = ""
    """The name under which a plain game's records and files are stored. It is usually the id."""
    blurb: str = ""
    goal: str = ""
    how_to_play: str = ""
    size: tuple[int, int] = (240, 240)
    transpose: bool = False
    order: int = 100
    controls: Mapping[str, str] = field(default_factory=dict)
    poster: str = ""
    icon: str = ""
    touch: TouchControls | None = None
    former_id: str = ""
    """The address that version 0.1.0 gave it, if that was another. It leads to this one."""
    entry: str = "main.py"
    dependencies: Sequence[object] = ()
    search_path: tuple[Path, ...] = ()
    """The folders that hold its packages on this machine, once they have been fetched."""


def slug(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return re.sub("[^a-z0-9]+", "-", letters.lower()).strip("-")


def _id_for(folder_name: str) -> str:
    """Where the slug would lose part of the name, a hash of it keeps different names apart."""
    name = unicodedata.normalize("NFKD", folder_name)
    plain = slug(name)
    if not plain or len(plain) > LONGEST_ID or any(it.isalnum() and not it.isascii() for it in name):
        return f"{plain[: LONGEST_ID - 7].strip('-') or 'game'}-{digest(name.encode(errors='replace'))[:6]}"
    return f"{plain}-game" if plain in RESERVED_IDS else plain


def composed(name: str) -> str:
    """A name as it is typed. macOS may store an accent apart from its letter."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def read_game(folder: Path) -> GameInfo:
    path = folder / "game.toml"
    fields = _read_toml(path) if path.is_file() else {}
    _check_fields(path, fields, _TYPES)
    _check_fields(path, fields.get("controls", {}), dict.fromkeys(DEVICES, str))
    fields["entry"] = find_entry(folder, fields.get("entry"))
    _name_game(folder, fields)
    fields.setdefault("storage_id", fields["id"])
    if "touch" in fields:
        fields["touch"] = read_touch(path, fields["touch"])
    for name in fields.keys() & {"poster", "icon"}:
        fields[name] = fields[name].replace("\\", "/")
    if (
        not ID_PATTERN.fullmatch(fields["id"])
        or fields["id"] in RESERVED_IDS
        or len(fields["id"]) > LONGEST_ID
    ):
        raise UserError(
            f'{path}: "{fields["id"]}" cannot be an id. Set id = "{_id_for(fields["id"])}": '
            f"up to {LONGEST_ID} small letters, digits and hyphens, and none of {', '.join(RESERVED_IDS)}."
        )
    if not fields["title"].strip():
        raise UserError(f'{path}: the title is empty. Write one, such as title = "My Game".')
    if "size" in fields:
        size = fields["size"] = tuple(fields["size"])
        if len(size) != 2 or not all(type(side) is int and 0 < side <= LARGEST_SIDE for side in size):
            raise UserError(f"{path}: size must be [width, height], each from 1 to {LARGEST_SIDE}.")
    return GameInfo(folder, **fields)


def _name_game(folder: Path, fields: dict[str, Any]) -> None:
    """Fills in the id and the title, where game.toml leaves them out."""
    caption = "" if fields.keys() >= {"id", "title"} else read_caption(folder)
    nameless = folder.name.lower() in NAMELESS_FOLDERS
    if nameless and caption and "id" not in fields:
        fields.update(id=_id_for(caption), former_id=_id_for(folder.name))
    fields.setdefault("id", _id_for(folder.name))
    folder_name = (nameless and folder.parent.name) or folder.name
    fields.setdefault("title", composed(caption) or composed(folder_name).replace("_", " "))


def _read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(read_settings(path))
    except tomllib.TOMLDecodeError as error:
        remedy = 'Lines look like this, with straight quotes: title = "My Game"'
        raise UserError(f"{path} is not valid TOML: {error}. {remedy}") from error


def _check_fields(path: Path, fields: Mapping[str, object], types: Mapping[str, type]) -> None:
    for key, value in fields.items():
        if key not in types and key in _TYPES:
            raise UserError(f'{path}: "{key}" is under [controls]. Move it above that line.')
        if key in DEVICES and types is _TYPES and not (key == "touch" and isinstance(value, dict)):
            raise UserError(f'{path}: "{key}" belongs under a line that says [controls].')
        if key not in types:
            raise UserError(f'{path}: unknown key "{key}". {nearest(key.lower(), types)}')
        if type(value) is not types[key]:
            raise UserError(f"{path}: {key} must be {_TYPE_NAMES[types[key]]}, not {value!r}.")
