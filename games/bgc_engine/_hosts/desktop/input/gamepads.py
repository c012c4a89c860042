"""Gamepads, as the actions that their buttons and left stick stand for."""

from contextlib import suppress

import pygame
from pygame._sdl2 import controller

from ..bindings import DEAD_ZONE, DIRECTION_OF, GAMEPAD_BUTTONS, STICK_SLACK

_FULL_TILT = 2**15
_BUTTON_NUMBERS = {
    getattr(pygame, f"CONTROLLER_BUTTON_{name}"): number
    for number, name in (
        *enumerate(("A", "B", "X", "Y", "LEFTSHOULDER", "RIGHTSHOULDER")),
        *enumerate(("BACK", "START", "LEFTSTICK", "RIGHTSTICK"), 8),
        *enumerate(("DPAD_UP", "DPAD_DOWN", "DPAD_LEFT", "DPAD_RIGHT"), 12),
    )
}
"""A browser's number for each of SDL's buttons."""
_TRIGGER_NUMBERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: 6, pygame.CONTROLLER_AXIS_TRIGGERRIGHT: 7}
EVENTS = (
    *(pygame.CONTROLLERDEVICEADDED, pygame.CONTROLLERDEVICEREMOVED),
    *(pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP, pygame.CONTROLLERAXISMOTION),
)


class Gamepads:
    """Every gamepad that is plugged in. All of them act as one."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self._open: list[controller.Controller] = []
        self._buttons: set[int] = set()
        self._axes: dict[int, int] = {}
        with suppress(pygame.error):
            controller.init()

    def changes(self, event: pygame.Event) -> list[tuple[str, bool]]:
        """Take one of `EVENTS`, and return each changed action with whether it is down, releases first."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            with suppress(pygame.error):
                self._open.append(controller.Controller(event.device_index))
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open = [pad for pad in self._open if pad.attached()]
            self._buttons, self._axes = set(), {}
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self._axes[event.axis] = event.value
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            self._buttons.add(event.button)
        else:
            self._buttons.discard(event.button)
        before, self.held = self.held, self._pressed()
        return [(name, False) for name in before - self.held] + [(name, True) for name in self.held - before]

    def _pressed(self) -> set[str]:
        down = {_BUTTON_NUMBERS.get(button) for button in self._buttons}
        down |= {number for axis, number in _TRIGGER_NUMBERS.items() if self._tilt(axis) > DEAD_ZONE}
        pressed = {action for action, numbers in GAMEPAD_BUTTONS.items() if down.intersection(numbers)}
        x, y = self._tilt(pygame.CONTROLLER_AXIS_LEFTX), self._tilt(pygame.CONTROLLER_AXIS_LEFTY)
        lean, action = max(
            (x * way.dx + y * way.dy + STICK_SLACK * (action in self.held), action)
            for action, way in DIRECTION_OF.items()
        )
        return pressed | {action} if lean > DEAD_ZONE else pressed

    def _tilt(self, axis: int) -> float:
        return self._axes.get(axis, 0) / _FULL_TILT
