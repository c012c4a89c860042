"""The page's `localStorage`, for a game that runs where there is no page."""

from collections.abc import Callable

Items = dict[str, str]


class LocalStorage:
    """Reads the items anew for each call, and hands them to `save` after each change."""

    def __init__(self, load: Callable[[], Items], save: Callable[[Items], object]) -> None:
        self._load, self._save = load, save

    def getItem(self, key: str) -> str | None:
        return self._load().get(key)

    def setItem(self, key: str, value: object) -> None:
        self._save({**self._load(), key: str(value)})

    def removeItem(self, key: str) -> None:
        self._save({name: value for name, value in self._load().items() if name != key})

    def clear(self) -> None:
        self._save({})

    def key(self, index: int) -> str | None:
        return dict(enumerate(self._load())).get(index)

    @property
    def length(self) -> int:
        return len(self._load())
