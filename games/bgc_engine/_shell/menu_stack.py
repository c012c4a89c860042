"""The menu on show, and those that lie under it."""

from collections.abc import Callable

from ..language import tr
from ..menus import Button, Choice, Field, Item, Menu, Slider

GUARD_MS = 750


class MenuStack:
    """Holds the submenus over a scene's own menu, and passes a press to the item that it names."""

    def __init__(self) -> None:
        self.now = self.locked_until = 0.0
        self._submenus: list[Callable[[], Menu]] = []
        self._menu: Menu | None = None
        self._stale = True

    @property
    def has_submenu(self) -> bool:
        return bool(self._submenus)

    def is_showing(self, build: Callable[[], Menu]) -> bool:
        return self._submenus[-1:] == [build]

    def current(self, build_scene_menu: Callable[[], Menu | None]) -> Menu | None:
        if self._stale:
            self._menu = (self._submenus[-1] if self._submenus else build_scene_menu)()
            self._stale = False
        return self._menu

    def refresh(self) -> None:
        """Have the menu built again before it is next shown."""
        self._stale = True

    def show(self, build: Callable[[], Menu]) -> None:
        self._submenus.append(build)
        self.refresh()

    def back(self) -> None:
        del self._submenus[-1:]
        self.refresh()

    def close_all(self) -> None:
        self._submenus.clear()
        self.locked_until = 0
        self.refresh()

    def guard(self) -> None:
        """Ignore presses for a moment, so that a last move or a double tap cannot answer the menu."""
        self.locked_until = self.now + GUARD_MS

    def with_back(self, title: str, *items: Item) -> Menu:
        return Menu(title, [*items, Button(tr("Back"), self.back, minor=True)])

    def press(self, menu: Menu | None, label: str, value: str) -> None:
        for item in menu.items if menu else ():
            if isinstance(item, Button | Choice | Field | Slider) and item.label == label:
                if isinstance(item, Button):
                    item.action()
                elif isinstance(item, Field):
                    item.action(value)
                else:
                    item.action(int(value))
                self.refresh()
                return
