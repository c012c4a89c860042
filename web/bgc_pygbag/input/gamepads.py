"""pygame.joystick on the browser's gamepads.

SDL would show a browser's own numbering, which has no hat. Here a gamepad that the browser knows has the
layout that pygame documents for an Xbox 360 controller.
"""

import itertools
import json
from collections import deque
from collections.abc import Callable
from typing import Any

import pygame

from ..patching import replace
from .events import EventHooks

BUTTONS = (0, 1, 2, 3, 4, 5, 8, 9, 10, 11, 16)
"""The browser's number for each of a desktop's buttons."""
LEFT_TRIGGER, RIGHT_TRIGGER, UP, DOWN, LEFT, RIGHT = 6, 7, 12, 13, 14, 15
STANDARD_NAME, STANDARD_GUID = "Xbox 360 Controller", "030000005e0400008e02000014010000"


class Device:
    """A gamepad that is plugged in. `name` is empty for a standard one."""

    def __init__(self, instance_id: int, index: int, name: str) -> None:
        self.instance_id, self.index, self.name = instance_id, index, name
        self.is_open = self.is_controller = False
        self.axes: list[float] = []
        self.buttons: list[bool] = []
        self.hat = (0, 0)

    def update(self, axes: list[float], values: list[float]) -> list[pygame.Event]:
        """Take the browser's axes and buttons, and give the events for what has changed."""
        before = self.axes, self.buttons, self.hat
        self.axes, self.buttons = axes, [value > 0.5 for value in values]
        if not self.name:
            down = self.buttons + [False] * (BUTTONS[-1] + 1 - len(values))
            self.axes = [*axes[:2], 2 * values[LEFT_TRIGGER] - 1, *axes[2:4], 2 * values[RIGHT_TRIGGER] - 1]
            self.buttons = [down[number] for number in BUTTONS]
            self.hat = down[RIGHT] - down[LEFT], down[UP] - down[DOWN]
        events = [
            self._event(pygame.JOYAXISMOTION, axis=number, value=now)
            for number, (then, now) in enumerate(zip(before[0], self.axes, strict=False))
            if then != now
        ]
        events += (
            self._event(pygame.JOYBUTTONDOWN if now else pygame.JOYBUTTONUP, button=number)
            for number, (then, now) in enumerate(zip(before[1], self.buttons, strict=False))
            if then != now
        )
        if self.hat != before[2]:
            events.append(self._event(pygame.JOYHATMOTION, hat=0, value=self.hat))
        return events

    def _event(self, kind: int, **fields: object) -> pygame.Event:
        return pygame.Event(kind, {"joy": self.instance_id, "instance_id": self.instance_id, **fields})


class Gamepads:
    """All the devices. `page_side` is the object of js/plain/input/gamepads.js."""

    def __init__(self, page_side: Any, hooks: EventHooks) -> None:
        self.page_side = page_side
        self.devices: list[Device] = []
        self.is_started = False
        self.listeners: list[Callable[[pygame.Event], object]] = [pygame.event.post]
        """Each is given every event of the devices."""
        self._instance_ids = itertools.count()
        self._reports: deque[list[Any]] = deque()
        self._announced: set[Device] = set()
        page_side.onChange = lambda report: self._reports.append(json.loads(report))
        hooks.before_pump.append(self._take_reports)

    def start(self) -> None:
        self.is_started = True
        # A game counts its gamepads before it first reads events.
        if self._reports and not self.devices:
            self._apply(self._reports.pop())
            self._reports.clear()

    def stop(self) -> None:
        self.is_started = False
        self._announced.clear()

    def count(self) -> int:
        if not self.is_started:
            raise pygame.error("joystick system not initialized")
        return len(self.devices)

    def open(self, index: int) -> Device:
        if not 0 <= index < self.count():
            raise pygame.error("Invalid joystick device number")
        self.devices[index].is_open = self.page_side.isOpen = True
        return self.devices[index]

    def _take_reports(self) -> None:
        """Catch up with the page, but stop before a release that would hide its press from a polling game."""
        pressed: set[tuple[int, int]] = set()
        while self._reports:
            report = self._reports[0]
            down = {(pad[0], number) for pad in report for number, value in enumerate(pad[3]) if value > 0.5}
            if pressed - down:
                break
            events = self._apply(self._reports.popleft())
            if any(event.type in (pygame.JOYBUTTONDOWN, pygame.JOYHATMOTION) for event in events):
                pressed = down
            self._send(events)
        if self.is_started and len(self._announced) < len(self.devices):
            self._send([])

    def _apply(self, report: list[Any]) -> list[pygame.Event]:
        known, events = {device.index: device for device in self.devices}, []
        for index, name, axes, values in report:
            if not (device := known.pop(index, None)):
                self.devices.append(device := Device(next(self._instance_ids), index, name))
            changes = device.update(axes, values)
            events += changes if device.is_open else []
        for device in known.values():
            self.devices.remove(device)
            self._announced.discard(device)
            events.append(pygame.Event(pygame.JOYDEVICEREMOVED, instance_id=device.instance_id))
        return events

    def _send(self, events: list[pygame.Event]) -> None:
        if not self.is_started:
            return
        added = [
            pygame.Event(pygame.JOYDEVICEADDED, device_index=number, guid=STANDARD_GUID)
            for number, device in enumerate(self.devices)
            if device not in self._announced
        ]
        self._announced = set(self.devices)
        for event, listener in itertools.product(events + added, self.listeners):
            listener(event)


gamepads: Gamepads


def _item(values: list[Any], number: int, kind: str) -> Any:
    if not 0 <= number < len(values):
        raise pygame.error(f"Invalid joystick {kind}")
    return values[number]


class Joystick:
    """pygame.joystick.Joystick. A browser has no trackballs, lights or battery levels."""

    def __init__(self, id: int, /) -> None:
        self._id, self.device = id, gamepads.open(id)

    def init(self) -> None:
        self.device.is_open = True

    def quit(self) -> None:
        self.device.is_open = False

    def get_init(self) -> bool:
        return self.device.is_open

    def get_id(self) -> int:
        return self._id

    def get_instance_id(self) -> int:
        return self.device.instance_id

    def get_guid(self) -> str:
        return STANDARD_GUID

    def get_power_level(self) -> str:
        return "unknown"

    def get_name(self) -> str:
        return self.device.name or STANDARD_NAME

    def get_numaxes(self) -> int:
        return len(self.device.axes)

    def get_axis(self, number: int, /) -> float:
        return float(_item(self.device.axes, number, "axis"))

    def get_numballs(self) -> int:
        return 0

    def get_numbuttons(self) -> int:
        return len(self.device.buttons)

    def get_button(self, number: int, /) -> bool:
        return bool(_item(self.device.buttons, number, "button"))

    def get_numhats(self) -> int:
        return 1

    def get_hat(self, number: int, /) -> Any:
        return _item([self.device.hat], number, "hat")

    def rumble(self, low_frequency: float, high_frequency: float, duration: int) -> bool:
        return bool(gamepads.page_side.rumble(self.device.index, low_frequency, high_frequency, duration))

    def stop_rumble(self) -> None:
        self.rumble(0, 0, 1)

    def set_led(self, _color: object, /) -> bool:
        return False


def install(page_side: Any, hooks: EventHooks) -> None:
    global gamepads
    gamepads = Gamepads(page_side, hooks)
    replace(pygame.joystick, init=gamepads.start, quit=gamepads.stop, get_count=gamepads.count)
    replace(pygame.joystick, get_init=lambda: gamepads.is_started, Joystick=Joystick, JoystickType=Joystick)
    replace(pygame, Joystick=Joystick)
