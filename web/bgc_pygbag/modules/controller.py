"""`pygame._sdl2.controller`, which pygame leaves out in a browser, on `pygame.joystick`'s devices."""

import operator
from types import ModuleType
from typing import Any

import pygame

from ..input.gamepads import Joystick, gamepads
from ..patching import replace

AXES = (0, 1, 3, 4, 2, 5)
BUTTONS = (0, 1, 2, 3, 6, 10, 7, 8, 9, 4, 5)
"""These two give a joystick's number for each of a controller's."""
CROSS = ((1, 1), (1, -1), (0, -1), (0, 1))
"""The controller's next four buttons are these leans of the hat: its axis, and which way."""
FULL_TILT = 32767

_hats: dict[int, tuple[int, int]] = {}


def _tilt(axis: int, value: float) -> int:
    is_trigger = axis >= pygame.CONTROLLER_AXIS_TRIGGERLEFT
    return round(FULL_TILT * ((value + 1) / 2 if is_trigger else value))


def _post_button(instance_id: int, button: int, is_down: bool) -> None:
    kind = pygame.CONTROLLERBUTTONDOWN if is_down else pygame.CONTROLLERBUTTONUP
    pygame.event.post(pygame.Event(kind, instance_id=instance_id, button=button))


def _translate(event: pygame.Event) -> None:
    """Post what a joystick's event means for a controller."""
    if event.type == pygame.JOYDEVICEADDED:
        if is_controller(event.device_index):
            pygame.event.post(pygame.Event(pygame.CONTROLLERDEVICEADDED, event.dict))
    elif event.type == pygame.JOYDEVICEREMOVED:
        pygame.event.post(pygame.Event(pygame.CONTROLLERDEVICEREMOVED, event.dict))
    elif not any(it.is_controller and it.instance_id == event.instance_id for it in gamepads.devices):
        return
    elif event.type == pygame.JOYAXISMOTION:
        axis = AXES.index(event.axis)
        fields = {"instance_id": event.instance_id, "axis": axis, "value": _tilt(axis, event.value)}
        pygame.event.post(pygame.Event(pygame.CONTROLLERAXISMOTION, fields))
    elif event.type == pygame.JOYHATMOTION:
        before, _hats[event.instance_id] = _hats.get(event.instance_id, (0, 0)), event.value
        for button, (axis, way) in enumerate(CROSS, len(BUTTONS)):
            if (before[axis] == way) != (event.value[axis] == way):
                _post_button(event.instance_id, button, event.value[axis] == way)
    else:
        _post_button(event.instance_id, BUTTONS.index(event.button), event.type == pygame.JOYBUTTONDOWN)


def get_init() -> bool:
    return _translate in gamepads.listeners


def init() -> None:
    gamepads.start()
    if not get_init():
        gamepads.listeners.append(_translate)


def stop() -> None:
    gamepads.listeners = [it for it in gamepads.listeners if it is not _translate]


def is_controller(device_index: int) -> bool:
    return 0 <= operator.index(device_index) < gamepads.count() and not gamepads.devices[device_index].name


class Controller:
    """A gamepad that the browser knows, by the names of its buttons."""

    def __init__(self, device_index: int) -> None:
        if not is_controller(device_index):
            raise pygame.error("Index is invalid or not a supported joystick.")
        joystick = self._joystick = Joystick(device_index)
        joystick.device.is_controller = True
        self.id, self.name = device_index, joystick.get_name()
        self.init, self.quit, self.get_init = joystick.init, joystick.quit, joystick.get_init
        self.rumble, self.stop_rumble, self.set_led = joystick.rumble, joystick.stop_rumble, joystick.set_led

    @classmethod
    def from_joystick(cls, joystick: Joystick) -> "Controller":
        return cls(gamepads.devices.index(joystick.device))

    def as_joystick(self) -> Joystick:
        return self._joystick

    def attached(self) -> bool:
        return self._joystick.device in gamepads.devices

    def get_axis(self, axis: int) -> int:
        return _tilt(axis, self._joystick.get_axis(AXES[axis]))

    def get_button(self, button: int) -> Any:
        device = self._joystick.device
        pressed = [*(device.buttons[it] for it in BUTTONS), *(device.hat[at] == way for at, way in CROSS)]
        return button < len(pressed) and pressed[button]


def fill(module: ModuleType) -> None:
    replace(module, init=init, quit=stop, get_init=get_init, get_count=gamepads.count)
    replace(module, is_controller=is_controller, Controller=Controller)
