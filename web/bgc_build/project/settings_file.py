"""Reading a file of settings, such as game.toml, however its author's editor has saved it."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..support.errors import UserError, nearest
from ..support.text import decode_text

MAX_BYTES = 100_000
_TYPE_NAMES = {
    str: "text in quotes",
    list: "a list",
    bool: "true or false",
    int: "a whole number",
    dict: "a table",
}


def read_settings(path: Path, errors: str = "strict", max_bytes: int = MAX_BYTES) -> str:
    try:
        if path.stat().st_size > max_bytes:
            raise UserError(f"{path} is over the limit of {max_bytes // 1000} KB. Shorten it.")
        text = decode_text(path.read_bytes(), errors)
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}. Check its permissions.") from error
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(f"{path}, line {line}: this is not UTF-8. Save the file as UTF-8.") from error
    return re.sub("\r*\n|\r", "\n", text)


@dataclass(frozen=True)
class Table:
    """A table of a TOML file, which can say on which line each of its keys stands."""

    path: Path
    values: Mapping[str, Any]
    text: str = ""
    start: int = 0
    """Where in the text the table begins."""

    def _position(self, key: str) -> int | None:
        pattern = rf"""(?:^[ \t]*\[?(?:[^\n#=]*\.)?|[{{,])[ \t]*["']?({re.escape(key)})["']?[ \t]*[=.\]]"""
        found = re.compile(pattern, re.MULTILINE).search(self.text, self.start)
        return found.start(1) if found else None

    def place(self, key: str) -> str:
        """Give the file and the line of a key, to begin a message with."""
        at = self._position(key)
        return str(self.path) if at is None else f"{self.path}, line {len(self.text[: at + 1].splitlines())}"

    def inner(self, key: str) -> "Table":
        line_start = self.text.rfind("\n", 0, self._position(key) or self.start) + 1
        return Table(self.path, self.values.get(key, {}), self.text, line_start)

    def check(self, types: Mapping[str, type]) -> None:
        """Refuse a key that is unknown, or whose value is of another type."""
        for key, value in self.values.items():
            if key not in types:
                raise UserError(f'{self.place(key)}: unknown key "{key}". {nearest(key.lower(), types)}')
            if type(value) is not types[key]:
                raise UserError(f"{self.place(key)}: {key} must be {_TYPE_NAMES[types[key]]}, not {value!r}.")


def read_table(path: Path) -> Table:
    """Read a TOML file. One that is not there is empty."""
    text = read_settings(path) if path.is_file() else ""
    try:
        return Table(path, tomllib.loads(text), text)
    except tomllib.TOMLDecodeError as error:
        remedy = 'Lines look like this, with straight quotes: title = "My Game"'
        raise UserError(f"{path} is not valid TOML: {error}. {remedy}") from error
