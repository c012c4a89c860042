"""Reads site.toml."""

import posixpath
import re
from pathlib import Path
from typing import Any

from ...support.errors import UserError, nearest
from ...support.text import normalize_nfc
from ..settings_file import Table, read_table
from . import SITE_SETTINGS, SiteInfo
from .colours import read_palette

_TEXTS = ("title", "tagline", "logo", "icon", "url", "language", "footer", "head", "static")
_TYPES: dict[str, type] = {
    **dict.fromkeys(_TEXTS, str),
    "languages": list,
    "leave_out": list,
    "credit": bool,
    "studio": bool,
    "colours": dict,
    "games": dict,
}
_ADDRESS = re.compile(r"https?://[\w.-]+(:\d+)?(/[^\s?#]*)?", re.IGNORECASE)


def read_site(folder: Path) -> SiteInfo:
    """Read the site.toml of a folder. One that has none gets the defaults."""
    table = read_table(folder / SITE_SETTINGS)
    table.check(_TYPES)
    colours, games = table.inner("colours"), table.inner("games")
    for key in colours.values.keys() & _TYPES.keys():
        raise UserError(f'{colours.place(key)}: "{key}" is under [colours]. Move it above that line.')
    games.check(dict.fromkeys(games.values, dict))
    fields: dict[str, Any] = {key: it for key, it in table.values.items() if key not in ("colours", "games")}
    for key in ("logo", "icon", "head", "static"):
        if fields.get(key):
            fields[key] = _own_path(table, key)
    if fields.get("url"):
        fields["url"] = site_address(fields["url"], table.place("url"))
    for key in fields.keys() & {"languages", "leave_out"}:
        if not all(isinstance(item, str) for item in fields[key]):
            raise UserError(f"{table.place(key)}: {key} takes names in quotes, not {fields[key]!r}.")
        fields[key] = tuple(map(normalize_nfc, fields[key]))
    names = {normalize_nfc(path.name) for path in folder.glob("[!.]*")} | {normalize_nfc(folder.name)}
    for name in set(fields.get("leave_out", ())) - names:
        raise UserError(f'{table.place("leave_out")}: there is no "{name}" here. {nearest(name, names)}')
    by_name = {_game_name(games, key, names): games.inner(key) for key in games.values}
    return SiteInfo(folder, palette=read_palette(colours), games=by_name, **fields)


def site_address(text: str, place: str) -> str:
    """Check a site's address, and end it with a slash."""
    if not _ADDRESS.fullmatch(text.strip()):
        raise UserError(
            f'{place}: "{text}" is not a site\'s address. Write one like "https://example.org/games/".'
        )
    return text.strip().removesuffix("index.html").rstrip("/") + "/"


def _game_name(games: Table, key: str, names: set[str]) -> str:
    """Give the folder or script that `[games.KEY]` means. A script may be named without its ending."""
    name = normalize_nfc(key)
    if found := next((it for it in (name, f"{name}.py", f"{name}.pyw") if it in names), None):
        return found
    raise UserError(f'{games.place(key)}: there is no folder or script "{key}". {nearest(name, names)}')


def _own_path(table: Table, key: str) -> str:
    folder, text = table.path.parent, table.values[key]
    name: str = posixpath.normpath(text.replace("\\", "/"))
    if re.match(r"/|~|[A-Za-z]:", name) or (key == "static" and name.split("/")[-1] in (".", "..")):
        raise UserError(
            f'{table.place(key)}: {key} has "{text}". Write a path to something beside site.toml.'
        )
    if not ((folder / name).is_dir() if key == "static" else (folder / name).is_file()):
        kind = "folder" if key == "static" else "file"
        parent = posixpath.dirname(name)
        others = [posixpath.join(parent, other.name) for other in (folder / parent).glob("[!.]*")]
        raise UserError(
            f'{table.place(key)}: there is no {kind} "{text[:80]}". {nearest(name, others or ["."])}'
        )
    return name
