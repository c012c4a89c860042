"""A game's description: what its game.toml says, with defaults for the rest."""

import codecs
import posixpath
import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..support.errors import UserError, nearest
from ..support.text import normalize_nfc
from .entry import find_entry
from .identity import ID_PATTERN, MAX_ID_LENGTH, RESERVED_IDS, folder_title, id_for, is_nameless, keys_to_pin
from .settings_file import read_settings
from .touch import TouchControls, read_touch

DEVICES = ("keyboard", "touch", "gamepad")
MAX_SIDE = 4096
MAX_FPS = 240
_TYPES = {
    "id": str,
    "storage_id": str,
    "title": str,
    "entry": str,
    "working_folder": str,
    "publish": list,
    "fps": int,
    "encoding": str,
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
    has_own_title: bool = True
    """Whether game.toml gives the title. If not, it is the folder's name until a caption is found."""
    storage_id: str = ""
    unpinned: Mapping[str, str] = field(default_factory=dict)
    """The keys that a build must write into game.toml, as the next build might choose others."""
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
    entry: str = "main.py"
    working_folder: str = ""
    fps: int = 60
    encoding: str = "utf-8"
    publish: Sequence[str] = ()
    dependencies: Sequence[object] = ()


def read_game(folder: Path) -> GameInfo:
    path = folder / "game.toml"
    fields = _read_toml(path) if path.is_file() else {}
    _check_fields(path, fields, _TYPES)
    _check_fields(path, fields.get("controls", {}), dict.fromkeys(DEVICES, str))
    fields["entry"] = find_entry(folder, fields.get("entry"))
    _fill_in_names(folder, fields)
    for key in ("id", "storage_id"):
        _check_id(path, key, fields[key])
    if not fields["title"].strip():
        raise UserError(f'{path}: the title is empty. Write one, such as title = "My Game".')
    if "touch" in fields:
        fields["touch"] = read_touch(path, fields["touch"])
    for name in fields.keys() & {"poster", "icon"}:
        fields[name] = fields[name].replace("\\", "/")
    fields["publish"] = tuple(_existing_path(path, "publish", text) for text in fields.get("publish", ()))
    if "working_folder" in fields:
        fields["working_folder"] = _existing_path(path, "working_folder", fields["working_folder"])
    if not 1 <= fields.get("fps", 1) <= MAX_FPS:
        raise UserError(f"{path}: fps must be from 1 to {MAX_FPS}.")
    if "encoding" in fields:
        fields["encoding"] = _encoding(path, fields["encoding"])
    if "size" in fields:
        size = fields["size"] = tuple(fields["size"])
        if len(size) != 2 or not all(type(side) is int and 0 < side <= MAX_SIDE for side in size):
            raise UserError(f"{path}: size must be [width, height], each from 1 to {MAX_SIDE}.")
    return GameInfo(folder, **fields)


def _fill_in_names(folder: Path, fields: dict[str, Any]) -> None:
    if "id" not in fields and is_nameless(folder):
        chosen = keys_to_pin(folder)
        unpinned = {key: value for key, value in chosen.items() if key not in fields}
        fields.update(unpinned, unpinned=unpinned)
    fields.setdefault("id", id_for(folder.name))
    fields.setdefault("storage_id", fields["id"])
    fields["has_own_title"] = "title" in fields
    fields.setdefault("title", folder_title(folder))


def _check_id(path: Path, key: str, value: str) -> None:
    if not ID_PATTERN.fullmatch(value) or value in RESERVED_IDS or len(value) > MAX_ID_LENGTH:
        raise UserError(
            f'{path}: "{value}" cannot be an id. Set {key} = "{id_for(value)}": '
            f"up to {MAX_ID_LENGTH} small letters, digits and hyphens, and none of {', '.join(RESERVED_IDS)}."
        )


def _encoding(path: Path, name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise UserError(
            f'{path}: there is no encoding "{name}". Use one of Python\'s, such as "cp1252" for Western '
            "Windows."
        ) from error


def _existing_path(path: Path, key: str, text: object) -> str:
    """Check a path that game.toml gives, and write it in the one way that the builder uses."""
    if not isinstance(text, str) or not text.strip():
        raise UserError(f'{path}: {key} takes paths in quotes, such as "art", not {text!r}.')
    folder, name = path.parent, posixpath.normpath(normalize_nfc(text).replace("\\", "/"))
    if re.match(r"/|~|[A-Za-z]:|\.\./\.\.(/|$)", name) or (name == ".." and key == "publish"):
        raise UserError(
            f'{path}: {key} has "{text}". Write a path to something in the game\'s folder or beside it.'
        )
    if not (folder / name).exists():
        parent = posixpath.dirname(name)
        others = [posixpath.join(parent, other.name) for other in (folder / parent).glob("[!.]*")]
        raise UserError(f'{path}: {key} has "{text}", which is not there. {nearest(name, others or ["."])}')
    return name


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
