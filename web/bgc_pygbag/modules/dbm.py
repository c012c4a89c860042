"""`dbm`, which `shelve` keeps its values in.

The files are laid out as those of `dbm.dumb`, which is what `shelve` has long written on Windows. So a game
finds a shelf that its author has published, and the `.dat` file that it may look for.
"""

import ast
import os
from collections.abc import Iterator, MutableMapping
from pathlib import Path
from types import ModuleType
from typing import Self

from ..patching import replace


class Database(MutableMapping[bytes, bytes]):
    """Holds all its values in memory, and writes them whole at each change, so that none waits for
    `close`.
    """

    def __init__(self, file: str | os.PathLike[str], flag: str = "r", mode: int = 0o666) -> None:
        self._index, self._data = (Path(f"{os.fsdecode(file)}.{suffix}") for suffix in ("dir", "dat"))
        self._is_read_only = flag == "r"
        self._values: dict[bytes, bytes] = {}
        if flag == "n" or (flag == "c" and not self._data.exists()):
            self._write()
        data = self._data.read_bytes()
        for line in self._index.read_text("latin-1").splitlines() if self._index.exists() else ():
            key, (start, size) = ast.literal_eval(line)
            self._values[key.encode("latin-1")] = data[start : start + size]

    def _write(self) -> None:
        lines, start = [], 0
        for key, value in self._values.items():
            lines.append(f"{key.decode('latin-1')!a}, {(start, len(value))}\n")
            start += len(value)
        self._data.write_bytes(b"".join(self._values.values()))
        self._index.write_text("".join(lines), "latin-1")

    def _check_writable(self) -> None:
        if self._is_read_only:
            raise OSError("The database is opened for reading only")

    def __getitem__(self, key: str | bytes) -> bytes:
        return self._values[_encoded(key)]

    def __setitem__(self, key: str | bytes, value: str | bytes) -> None:
        self._check_writable()
        self._values[_encoded(key)] = _encoded(value)
        self._write()

    def __delitem__(self, key: str | bytes) -> None:
        self._check_writable()
        del self._values[_encoded(key)]
        self._write()

    def __iter__(self) -> Iterator[bytes]:
        return iter(list(self._values))

    def __len__(self) -> int:
        return len(self._values)

    def __enter__(self) -> Self:
        return self

    def close(self, *_: object) -> None:
        """Do nothing, as every change has been written."""

    __exit__ = sync = close


def _encoded(text: str | bytes) -> bytes:
    return text.encode() if isinstance(text, str) else bytes(text)


def fill(module: ModuleType) -> None:
    replace(module, open=Database, error=(OSError,))
    replace(module, whichdb=lambda file: "dbm.dumb" if Path(f"{file}.dat").exists() else None)
