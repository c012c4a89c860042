"""Moving and capturing the mouse, neither of which a page can simply do.

A game that steers by the mouse either grabs and hides the cursor, or keeps putting it back in the middle.
Either is mouse-look here: the page locks the pointer and reports only its movement, and the cursor's position
is kept in this module. Any other `set_pos` holds only until the player next moves the real cursor.
"""

from typing import Any

import pygame

from ..patching import replace
from .events import EventHooks

HIDDEN_WARPS, VISIBLE_WARPS = 2, 30
"""How many calls of `set_pos` mean mouse-look. A menu may make a few, to put a visible cursor on a button."""
BUTTON_EVENTS = (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)
MOUSE_EVENTS = (*BUTTON_EVENTS, pygame.MOUSEMOTION, pygame.MOUSEWHEEL)


class Mouse:
    """`pointer` is the object of js/plain/input/pointer.js."""

    def __init__(self, pointer: Any, hooks: EventHooks) -> None:
        self._pointer = pointer
        mouse, event = pygame.mouse, pygame.event
        self._get_pos, self._get_rel, self._set_visible = mouse.get_pos, mouse.get_rel, mouse.set_visible
        self._is_visible, self._is_grabbed, self._is_relative, self._is_looking = True, False, False, False
        self._warps = 0
        self._position: tuple[int, int] | None = None
        """Where the game takes the cursor to be, if that is not where SDL has it."""
        self._real_position = (0, 0)
        self._moved = pygame.Vector2()
        replace(mouse, get_pos=self.get_pos, set_pos=self.set_pos, get_rel=self.get_rel)
        replace(mouse, set_visible=self.set_visible, set_relative_mode=self.set_relative_mode)
        replace(
            mouse, get_relative_mode=lambda: self._is_relative or (self._is_grabbed and not self._is_visible)
        )
        replace(event, set_grab=self.set_grab, get_grab=lambda: self._is_grabbed)
        hooks.before_pump.append(self._follow_pointer)
        hooks.on_read.append(self._mend)

    def get_pos(self, desktop: bool = False) -> tuple[int, int]:
        return self._position or self._get_pos()

    def set_pos(self, *position: Any) -> None:
        try:
            x, y = position if len(position) > 1 else position[0]
        except ValueError:
            raise TypeError("invalid position argument for set_pos") from None
        self._real_position, self._position = self._get_pos(), self._clamped(x, y)
        self._warps += 1
        self._follow_game()

    def get_rel(self) -> tuple[int, int]:
        real = self._get_rel()
        (x, y), self._moved = self._moved, pygame.Vector2()
        return (int(x), int(y)) if self._is_looking else real

    def set_visible(self, value: bool) -> Any:
        if value and not self._is_visible:
            self._warps = 0
        self._is_visible = bool(value)
        self._follow_game()
        return self._set_visible(value)

    def set_grab(self, grab: bool) -> None:
        self._is_grabbed = bool(grab)
        self._follow_game()

    def set_relative_mode(self, enable: bool) -> None:
        self._is_relative = bool(enable)
        self._follow_game()

    def _follow_game(self) -> None:
        warps_to_steer = self._warps >= (VISIBLE_WARPS if self._is_visible else HIDDEN_WARPS)
        looks = warps_to_steer or pygame.mouse.get_relative_mode()
        if looks != self._is_looking:
            self._is_looking, self._position, self._real_position = looks, self.get_pos(), self._get_pos()
            self._pointer.look(looks)

    def _clamped(self, x: float, y: float) -> tuple[int, int]:
        screen = pygame.display.get_surface()
        width, height = screen.size if screen else (1, 1)
        return int(min(max(x, 0), width - 1)), int(min(max(y, 0), height - 1))

    def _follow_pointer(self) -> None:
        if self._is_looking:
            self._take_movement()
        elif self._position and self._get_pos() != self._real_position:
            self._position = None
            self._warps = 0 if self._is_visible else self._warps

    def _mend(self, events: list[pygame.Event]) -> None:
        """Put clicks at the cursor that is kept here, and mark what the page has made of a touch."""
        for event in events:
            if self._position and event.type in BUTTON_EVENTS:
                event.pos = self._position
            if event.type in MOUSE_EVENTS and hasattr(event, "touch") and self._pointer.isFinger():
                event.touch = True

    def _take_movement(self) -> None:
        across, down = self._pointer.takeX(), self._pointer.takeY()
        if across or down:
            x, y = self.get_pos()
            self._position = self._clamped(x + across, y + down)
            self._moved += (across, down)
            buttons = tuple(map(int, pygame.mouse.get_pressed()))
            motion = {"pos": self._position, "rel": (across, down), "buttons": buttons, "touch": False}
            pygame.event.post(pygame.Event(pygame.MOUSEMOTION, motion))
