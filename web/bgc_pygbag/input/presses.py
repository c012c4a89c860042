"""Lets a game that polls see every press, however short.

In a browser, SDL takes each press as it happens, between the game's frames. So one that is over by the next
frame would never show in `get_pressed`, and the pump would wipe it from `get_just_pressed` unseen.
"""

from typing import Any

from ..patching import replace
from ..scheduler.timeline import Timeline
from .events import EventHooks


def _down_in(state: tuple[bool, ...]) -> set[int]:
    """List the places that are true. The keyboard's tuple refuses to be iterated in the usual way."""
    if not tuple.__contains__(state, True):
        return set()
    return {place for place, is_down in enumerate(tuple.__iter__(state)) if is_down}


def _with_down(state: tuple[bool, ...], places: set[int]) -> tuple[bool, ...]:
    if not places:
        return state
    return type(state)([is_down or place in places for place, is_down in enumerate(tuple.__iter__(state))])


class Presses:
    """Replaces the three polling functions of `device`, which is `pygame.key` or `pygame.mouse`."""

    def __init__(self, device: Any, hooks: EventHooks, timeline: Timeline) -> None:
        self.typed: set[int] = set()
        """The scancodes of taps that SDL has not heard of."""
        self._timeline, self._step = timeline, 0
        self._get_held = device.get_pressed
        self._get_pressed, self._get_released = device.get_just_pressed, device.get_just_released
        self._pressed: set[int] = set()
        self._released: set[int] = set()
        self._tapped: set[int] = set()
        replace(
            device,
            get_pressed=lambda *args, **kwargs: _with_down(self._get_held(*args, **kwargs), self._tapped),
            get_just_pressed=lambda: _with_down(self._get_pressed(), self._pressed),
            get_just_released=lambda: _with_down(self._get_released(), self._released),
        )
        hooks.before_pump.append(self._note_changes)

    def _note_changes(self) -> None:
        self._pressed = _down_in(self._get_pressed()) | self.typed
        self._released = _down_in(self._get_released()) | self.typed
        self.typed = set()
        # A tap counts as held for one whole step, in which the game may pump several times.
        if self._step != self._timeline.step:
            self._step, self._tapped = self._timeline.step, set()
        self._tapped |= self._pressed & self._released
