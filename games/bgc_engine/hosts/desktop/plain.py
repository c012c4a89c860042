"""Runs the plain pygbag game in the working folder: python -m this RECORDS_FOLDER GAME_ID."""

import json
import platform
import runpy
import sys
from pathlib import Path
from types import SimpleNamespace

from ...records import _FORMAT, _document
from .storage import Storage


class LocalStorage:
    """What `platform.window.localStorage` is in a browser, kept in one file for each game."""

    def __init__(self, storage: Storage, game_id: str) -> None:
        self._storage, self._key = storage, f"bgc_{game_id}_localstorage"

    def getItem(self, key: object) -> str | None:
        return self._load().get(str(key))

    def setItem(self, key: object, value: object) -> None:
        self._save({**self._load(), str(key): str(value)})

    def removeItem(self, key: object) -> None:
        self._save({name: value for name, value in self._load().items() if name != str(key)})

    def clear(self) -> None:
        self._save({})

    def key(self, index: int) -> str | None:
        return dict(enumerate(self._load())).get(index)

    @property
    def length(self) -> int:
        return len(self._load())

    def _load(self) -> dict[str, str]:
        items = _document(self._storage.read(self._key)).get("items")
        return items if isinstance(items, dict) else {}

    def _save(self, items: dict[str, str]) -> None:
        if _document(self._storage.read(self._key)).get("v", 0) <= _FORMAT:
            self._storage.write(self._key, json.dumps({"v": _FORMAT, "items": items}))


def main(records: str, game_id: str) -> None:
    vars(platform)["window"] = SimpleNamespace(localStorage=LocalStorage(Storage(Path(records)), game_id))
    sys.path.insert(0, str(Path.cwd()))
    del sys.argv[1:]
    runpy.run_path(str(Path.cwd() / "main.py"), run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
