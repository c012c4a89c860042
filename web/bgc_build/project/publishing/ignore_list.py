"""pygbag.ini: the files and folders that an author does not want published.

A slip here would publish what was meant to be private. So whatever has one plain meaning is honoured, even
where pygbag would not, and anything else stops the build.
"""

import ast
import configparser
import difflib
import glob
import re
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ...support.errors import UserError, nearest
from ...support.text import normalize_nfc
from ..settings_file import read_settings

FILE_NAME = "pygbag.ini"
KEYS = ("ignoreDirs", "ignoreFiles")
_SMALL_KEYS = [key.lower() for key in KEYS]
_EXAMPLE = 'Under [DEPENDENCIES], write lists such as ignoreDirs = ["/art", "drafts"].'
_MEANT_TO_HIDE = re.compile("ignor|exclu|skip|hid|omit|private")


class _Entry(NamedTuple):
    text: str
    place: str
    """The file and line that it is on."""

    def matches(self, name: str) -> bool:
        path = PurePosixPath("/", name.casefold())
        pattern = re.sub(r"^\./", "/", self.text.casefold()).replace("**/", "")
        return path.match(pattern) or path.match(glob.escape(pattern))


class IgnoreList:
    """The entries of a game's pygbag.ini. Either list may name files or folders, in any capitals."""

    def __init__(self, game_folder: Path) -> None:
        self._notes: list[str] = []
        path = _find(game_folder)
        self._entries = list(self._read(path)) if path else []
        self._used: set[_Entry] = set()

    def hides(self, name: str) -> bool:
        """Say whether an entry matches a file or a folder, named from the top of the game."""
        matching = {entry for entry in self._entries if entry.matches(name)}
        self._used |= matching
        return bool(matching)

    def notes(self, packed: Iterable[str]) -> list[str]:
        """List the keys that do nothing, and the entries that hid nothing while a similar name is packed."""
        names = {part for name in packed for part in name.split("/")}
        notes = self._notes.copy()
        for entry in self._entries:
            last_part = PurePosixPath(entry.text).name
            if entry not in self._used and (close := difflib.get_close_matches(last_part, names, 1, 0.8)):
                notes.append(f'{entry.place}: "{entry.text}" matches nothing, and {close[0]} is published.')
        return notes

    def _read(self, path: Path) -> Iterator[_Entry]:
        text = read_settings(path, errors="replace")
        for key, value in _keys_and_values(path, text):
            place = f"{path}, line {_line_of(key, text)}"
            if key in _SMALL_KEYS:
                yield from (_entry(name, place) for name in _names(value, place))
            elif _MEANT_TO_HIDE.search(key) or difflib.get_close_matches(key, _SMALL_KEYS):
                raise UserError(f'{place}: unknown key "{key}". {nearest(key, KEYS)}')
            else:
                self._notes.append(f'{place}: "{key}" has no effect.')


def _find(game_folder: Path) -> Path | None:
    for path in game_folder.glob("[Pp][Yy][Gg][Bb][Aa][Gg].[Ii][Nn][Ii]*"):
        if path.name.lower() == FILE_NAME:
            return path
        if path.name.lower() == f"{FILE_NAME}.txt" and not path.with_suffix("").exists():
            raise UserError(f"{path} is not read under that name. Rename it to {FILE_NAME}.")
    # pygbag reads the file in its working folder, which for `pygbag my_game` is the one above the game.
    above = game_folder.parent / FILE_NAME
    return above if above.is_file() and not (game_folder.parent / "main.py").exists() else None


def _keys_and_values(path: Path, text: str) -> list[tuple[str, str]]:
    """Read the keys of every section, so that a misspelt heading loses nothing."""
    parser = configparser.ConfigParser(interpolation=None, inline_comment_prefixes=";", default_section="")
    try:
        parser.read_string(text)
    except configparser.Error as error:
        line = getattr(error, "lineno", None) or getattr(error, "errors", [[1]])[0][0]
        remedy = f"{_EXAMPLE} Give each key once, and indent every later line of a list."
        raise UserError(f"{path}, line {line}: this cannot be understood. {remedy}") from error
    return [item for section in parser.sections() for item in parser.items(section)]


def _line_of(key: str, text: str) -> int:
    keys = [re.split("[=:]", line)[0].strip().lower() for line in text.split("\n")]
    return keys.index(key) + 1


def _names(value: str, place: str) -> list[str]:
    # Windows' separator would be read as an escape, as in "art\notes.txt".
    source = re.sub(r"\\+", "/", value)
    try:
        listed = ast.literal_eval(source or "[]")
    except (ValueError, SyntaxError, TypeError):
        listed = None
    names = [listed] if isinstance(listed, str) else listed
    if not isinstance(names, list | tuple | set) or not all(isinstance(name, str) for name in names):
        raise UserError(f"{place}: this is not a list of names in straight quotes. {_EXAMPLE}")
    # Python joins two strings that have no comma between them, so the result is not what was typed.
    if any(name not in source for name in names):
        raise UserError(f"{place}: a comma is missing between two names. {_EXAMPLE}")
    # "a.txt, b.txt" may be one name, but is more likely two.
    parts = (part.strip() for name in names for part in (name, *name.split(",")))
    return list(dict.fromkeys(filter(None, parts)))


def _entry(name: str, place: str) -> _Entry:
    if "\ufffd" in name:
        raise UserError(f"{place}: this is not UTF-8. Save the file as UTF-8.")
    entry = _Entry(normalize_nfc(name), place)
    if ".." in name.split("/") or re.match("[A-Za-z]:/|~/", name):
        raise UserError(f'{place}: "{name}" is not a path in the game. Write it from the game\'s folder.')
    if not PurePosixPath(name.replace("**/", "")).name or entry.matches("main.py"):
        raise UserError(f'{place}: "{name}" would leave out main.py too. Name what is not to be published.')
    return entry
