"""The keyboard, the mouse and gamepads, as pygame has them on a desktop."""

from typing import Any

import pygame

from ..scheduler.timeline import Timeline
from . import gamepads, text
from .events import EventHooks
from .mouse import Mouse
from .presses import Presses

hooks: EventHooks


def install(devices: Any, timeline: Timeline) -> None:
    """Connect pygame to `devices`, the object of js/plain/services.js."""
    global hooks
    hooks = EventHooks()
    keys = Presses(pygame.key, hooks, timeline)
    Presses(pygame.mouse, hooks, timeline)
    Mouse(devices.pointer, hooks)
    text.install(devices.field, keys, hooks)
    gamepads.install(devices.gamepads, hooks)
