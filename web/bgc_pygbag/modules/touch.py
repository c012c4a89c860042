"""`pygame._sdl2.touch`, which pygame leaves out in a browser. It follows the events that the game reads."""

import operator
from types import ModuleType

import pygame

from ..input import hooks
from ..patching import replace

DEVICE = 1
"""SDL's id for a page's one touch screen."""

_fingers: dict[int, dict[str, float]] = {}


def _follow(events: list[pygame.Event]) -> None:
    for event in events:
        if event.type == pygame.FINGERUP:
            _fingers.pop(event.finger_id, None)
        elif event.type in (pygame.FINGERDOWN, pygame.FINGERMOTION):
            _fingers[event.finger_id] = {"id": event.finger_id, "x": event.x, "y": event.y, "pressure": 1.0}


def get_device(index: int, /) -> int:
    if operator.index(index) != 0:
        raise pygame.error("Unknown touch device")
    return DEVICE


def get_num_fingers(device_id: int, /) -> int:
    get_device(operator.index(device_id) - DEVICE)
    return len(_fingers)


def get_finger(touchid: int, index: int) -> dict[str, float] | None:
    return list(_fingers.values())[index] if 0 <= index < get_num_fingers(touchid) else None


def fill(module: ModuleType) -> None:
    hooks.on_read.append(_follow)
    replace(module, get_num_devices=lambda: 1, get_device=get_device)
    replace(module, get_num_fingers=get_num_fingers, get_finger=get_finger)
