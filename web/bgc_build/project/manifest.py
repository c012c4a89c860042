"""A game's description: what its game.toml says, with defaults for the rest."""

import codecs
import posixpath
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..support.errors import UserError, nearest
from ..support.text import normalize_nfc
from .entry import find_entry
from .identity import ID_PATTERN, MAX_ID_LENGTH, RESERVED_IDS, folder_title, id_for, is_nameless, keys_to_pin
from .settings_file import Table, read_table
from .site import SiteInfo
from .touch import TouchControls, read_touch

DEVICES = ("keyboard", "touch", "gamepad")
PACKAGE_LOCK = "bgc.lock"
MAX_SIDE = 4096
MAX_FPS = 240
_TYPES: dict[str, type] = {
    "id": str,
    "storage_id": str,
    "title": str,
    "author": str,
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
    author: str = ""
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
    site: SiteInfo = field(default_factory=SiteInfo)
    is_loose: bool = False
    """Whether it is one script in a folder of games, which is then its `folder` too."""

    @property
    def place(self) -> Path:
        """The folder or the loose script that is this game."""
        return self.folder / self.entry if self.is_loose else self.folder

    @property
    def lock_file(self) -> Path:
        return self.folder / (f"{Path(self.entry).stem}.{PACKAGE_LOCK}" if self.is_loose else PACKAGE_LOCK)


def read_game(place: Path, site: SiteInfo | None = None) -> GameInfo:
    """Describe the game in a folder, or a loose script. What the `site` sets wins over game.toml."""
    site, is_loose = site or SiteInfo(), place.is_file()
    folder = place.parent if is_loose else place
    own = Table(place, {}) if is_loose else read_table(folder / "game.toml")
    imposed = site.games.get(name_in_site(place, site), Table(place, {}))
    _check_keys(imposed)
    _check_keys(replace(own, values={key: it for key, it in own.values.items() if key not in imposed.values}))
    fields = {**own.values, **imposed.values}

    def origin(key: str) -> str:
        return (imposed if key in imposed.values else own).place(key)

    fields["entry"] = place.name if is_loose else find_entry(folder, fields.get("entry"))
    _fill_in_names(place, fields)
    for key in ("id", "storage_id"):
        _check_id(origin(key), key, fields[key])
    if not fields["title"].strip():
        raise UserError(f'{origin("title")}: the title is empty. Write one, such as title = "My Game".')
    if "touch" in fields:
        fields["touch"] = read_touch(origin("touch"), fields["touch"])
    for name in fields.keys() & {"poster", "icon"}:
        fields[name] = fields[name].replace("\\", "/")
    listed = fields.get("publish", ())
    fields["publish"] = tuple(_existing_path(origin("publish"), folder, "publish", text) for text in listed)
    if (key := "working_folder") in fields:
        fields[key] = _existing_path(origin(key), folder, key, fields[key])
    if not 1 <= fields.get("fps", 1) <= MAX_FPS:
        raise UserError(f"{origin('fps')}: fps must be from 1 to {MAX_FPS}.")
    if "encoding" in fields:
        fields["encoding"] = _encoding(origin("encoding"), fields["encoding"])
    if "size" in fields:
        size = fields["size"] = tuple(fields["size"])
        if len(size) != 2 or not all(type(side) is int and 0 < side <= MAX_SIDE for side in size):
            raise UserError(f"{origin('size')}: size must be [width, height], each from 1 to {MAX_SIDE}.")
    return GameInfo(folder, site=site, is_loose=is_loose, **fields)


def name_in_site(place: Path, site: SiteInfo) -> str:
    """Give the name by which site.toml knows a game: that of the folder or script beside it."""
    is_below = site.folder and site.folder in place.parents
    return normalize_nfc(place.relative_to(site.folder or "").parts[0] if is_below else place.name)


def _fill_in_names(place: Path, fields: dict[str, Any]) -> None:
    is_loose = place.is_file()
    if "id" not in fields and not is_loose and is_nameless(place):
        chosen = keys_to_pin(place)
        unpinned = {key: value for key, value in chosen.items() if key not in fields}
        fields.update(unpinned, unpinned=unpinned)
    fields.setdefault("id", id_for(place.stem if is_loose else place.name))
    fields.setdefault("storage_id", fields["id"])
    fields["has_own_title"] = "title" in fields
    fields.setdefault(
        "title", normalize_nfc(place.stem).replace("_", " ") if is_loose else folder_title(place)
    )


def _check_id(path: str, key: str, value: str) -> None:
    if not ID_PATTERN.fullmatch(value) or value in RESERVED_IDS or len(value) > MAX_ID_LENGTH:
        raise UserError(
            f'{path}: "{value}" cannot be an id. Set {key} = "{id_for(value)}": '
            f"up to {MAX_ID_LENGTH} small letters, digits and hyphens, and none of {', '.join(RESERVED_IDS)}."
        )


def _encoding(path: str, name: str) -> str:
    try:
        "".encode(name)
        return codecs.lookup(name).name
    except (LookupError, ValueError) as error:
        raise UserError(
            f'{path}: there is no encoding "{name}". Use one of Python\'s, such as "cp1252" for Western '
            "Windows."
        ) from error


def _existing_path(path: str, folder: Path, key: str, text: object) -> str:
    """Check a path that game.toml gives, and write it in the one way that the builder uses."""
    if not isinstance(text, str) or not text.strip():
        raise UserError(f'{path}: {key} takes paths in quotes, such as "art", not {text!r}.')
    name = posixpath.normpath(normalize_nfc(text).replace("\\", "/"))
    if re.match(r"/|~|[A-Za-z]:|\.\./\.\.(/|$)", name) or (name == ".." and key == "publish"):
        raise UserError(
            f'{path}: {key} has "{text}". Write a path to something in the game\'s folder or beside it.'
        )
    if not (folder / name).exists():
        parent = posixpath.dirname(name)
        others = [posixpath.join(parent, other.name) for other in (folder / parent).glob("[!.]*")]
        raise UserError(f'{path}: {key} has "{text}", which is not there. {nearest(name, others or ["."])}')
    return name


def _check_keys(table: Table) -> None:
    for key, value in table.values.items():
        if key in DEVICES and not (key == "touch" and isinstance(value, dict)):
            raise UserError(f'{table.place(key)}: "{key}" belongs under a line that says [controls].')
    table.check(_TYPES)
    controls = table.inner("controls")
    for key in controls.values.keys() & _TYPES.keys() - set(DEVICES):
        raise UserError(f'{controls.place(key)}: "{key}" is under [controls]. Move it above that line.')
    controls.check(dict.fromkeys(DEVICES, str))
