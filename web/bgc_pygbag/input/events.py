"""The one place where the game's reading of events is intercepted."""

from collections.abc import Callable
from typing import Any

import pygame

from ..patching import replace


class EventHooks:
    """Calls `before_pump` when the game is about to take new input, and `on_read` with the events it gets."""

    def __init__(self) -> None:
        self.before_pump: list[Callable[[], None]] = []
        self.on_read: list[Callable[[list[pygame.Event]], None]] = []
        names = "get", "poll", "peek", "pump", "clear"
        replace(pygame.event, **{name: self._hooked(getattr(pygame.event, name)) for name in names})

    def _hooked(self, read: Callable[..., Any]) -> Callable[..., Any]:
        def call(*args: Any, **kwargs: Any) -> Any:
            pumps = args[1] if len(args) > 1 else kwargs.get("pump", True)
            if pumps and pygame.display.get_init():
                for hook in self.before_pump:
                    hook()
            result = read(*args, **kwargs)
            if result and result is not True:
                for mend in self.on_read:
                    mend(result if isinstance(result, list) else [result])
            return result

        return call
