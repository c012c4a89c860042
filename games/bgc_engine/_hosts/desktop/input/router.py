"""What the player's keys, mouse and gamepad mean just now."""

from collections.abc import Callable, Sequence

import pygame

from ...._core.signals import Layout, SignalKind, State
from ....game import Target
from ....rules import Direction
from ..bindings import CONFIRM_KEYS, DIRECTION_OF
from ..host_controls import clipboard_text
from ..ui.panel import Panel, nearest
from . import gamepads
from .keys import CODES
from .own_keys import OwnKeys, key_name

_WHEEL_PIXELS = 40
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_META


class InputRouter:
    """Sends each of SDL's input events to the menu on show, or to the engine as a signal."""

    def __init__(
        self,
        targets: Sequence[Target],
        panel: Panel,
        keys: OwnKeys,
        send: Callable[[SignalKind, object], None],
        paste_replay: Callable[[], None],
    ) -> None:
        self.device = "keyboard"
        self.target_boxes: list[pygame.Rect] = []
        self.aim = len(targets) // 2
        self.aiming = False
        """The ring round the aimed target shows only once keys or a gamepad have moved it."""
        self._panel, self._send, self._paste_replay = panel, send, paste_replay
        self._keys = keys
        self._picks = {code: index for index, target in enumerate(targets) for code in target.keys}
        self._steered = not targets
        self._pads = gamepads.Gamepads()
        self._state, self._layout = State.MENU, Layout.TITLE
        self._held: dict[int, bool] = {}
        """Keys that are down, and whether each went down on the present screen."""

    @property
    def in_play(self) -> bool:
        return self._layout in (Layout.PLAY, Layout.REWIND)

    def _action_of(self, scancode: int) -> str:
        return self._keys.action_of(CODES.get(scancode, ""))

    def enter(self, state: State, layout: Layout) -> None:
        """Switch to a new screen.

        A direction that is still held steers at once, but does nothing in a menu.
        """
        self._state, self._layout = state, layout
        self._held = dict.fromkeys(self._held, False)
        if self.in_play and self._steered:
            for action in [*self._pads.held, *map(self._action_of, self._held)]:
                if action in DIRECTION_OF:
                    self._send(SignalKind.PRESS, DIRECTION_OF[action])

    def handle(self, event: pygame.Event) -> None:
        panel, editor = self._panel, self._panel.editor
        if event.type == pygame.KEYDOWN:
            self._key_down(event)
        elif event.type == pygame.KEYUP:
            self._held.pop(event.scancode, None)
            self._release(self._action_of(event.scancode))
        elif event.type == pygame.TEXTINPUT and editor:
            # A key that is still down from the game would otherwise type itself over and over.
            if not self._held or any(self._held.values()):
                editor.insert(event.text)
        elif event.type == pygame.TEXTEDITING and editor:
            editor.composing = event.text
        elif event.type == pygame.MOUSEMOTION:
            panel.mouse_moved(event.pos)
        elif event.type == pygame.MOUSEWHEEL:
            panel.scroll(-event.y * _WHEEL_PIXELS)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._mouse_down(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            if panel.holds_slider:
                self._send(SignalKind.DRAG, False)
            panel.mouse_up(event.pos)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self._held.clear()
            self._send(SignalKind.BLUR, None)
        elif event.type in gamepads.EVENTS:
            if event.type == pygame.CONTROLLERDEVICEREMOVED and self.device == "gamepad":
                self._send(SignalKind.PAUSE, None)
            for action, down in self._pads.changes(event):
                self.device = "gamepad"
                self._press_on_gamepad(action) if down else self._release(action)

    def _mouse_down(self, at: tuple[int, int]) -> None:
        self.device, self.aiming = "keyboard", False
        hit = pygame.Rect(at, (1, 1)).collidelist(self.target_boxes)
        if not self.in_play:
            self._panel.mouse_down(at)
            self._send(SignalKind.DRAG, True) if self._panel.holds_slider else self._note_activity()
        elif hit >= 0:
            self._send(SignalKind.PICK, hit)

    def _note_activity(self) -> None:
        """End the title's demo, unless the press is on the demo's own bar, whose button would move away."""
        if self._state is State.MENU and not self._panel.holds_something:
            self._send(SignalKind.ACTIVITY, None)

    def _key_down(self, event: pygame.Event) -> None:
        code, panel, editor = CODES.get(event.scancode, ""), self._panel, self._panel.editor
        repeat = event.scancode in self._held
        fresh = self._held.setdefault(event.scancode, True)
        self.device = "keyboard"
        self._note_activity()
        if not fresh or (editor and editor.composing):
            return
        if self._keys.waiting:
            if not repeat:
                self._keys.take(code, key_name(code, pygame.key.name(event.key)))
            # Its repeats must not go on to work the menu.
            self._held[event.scancode] = False
        elif event.mod & (_COMMAND | pygame.KMOD_ALT):
            if event.mod & _COMMAND and event.key == pygame.K_v and not repeat:
                editor.insert(clipboard_text()) if editor else self._paste_replay()
        elif code == "Tab":
            self._tab(-1 if event.mod & pygame.KMOD_SHIFT else 1)
        elif editor and code not in ("Escape", "Enter", "NumpadEnter", "ArrowUp", "ArrowDown"):
            editor.press(event.key)
        elif not repeat:
            self._press(code)
        elif not self.in_play and (direction := DIRECTION_OF.get(self._keys.action_of(code))):
            panel.navigate(direction)

    def _press(self, code: str) -> None:
        action = self._keys.action_of(code)
        if self.in_play and code in self._picks and action != "back":
            self._send(SignalKind.PICK, self._picks[code])
        elif action in ("back", "pause"):
            self._send(SignalKind.BACK if action == "back" else SignalKind.TOGGLE, None)
        elif self.in_play and action == "rewind":
            self._send(SignalKind.REWIND, True)
        elif action in DIRECTION_OF and self._layout is Layout.RESULT and self._panel.is_on_first:
            self._panel.press_first()
        elif action in DIRECTION_OF:
            self._steer(DIRECTION_OF[action])
        elif (self.in_play and action == "fire") or (
            code in CONFIRM_KEYS and not (self.in_play and self._steered)
        ):
            self._confirm()

    def _release(self, action: str) -> None:
        if self.in_play and action == "rewind":
            self._send(SignalKind.REWIND, False)
        elif self.in_play and action in DIRECTION_OF:
            self._send(SignalKind.RELEASE, DIRECTION_OF[action])

    def _press_on_gamepad(self, action: str) -> None:
        if action == "rewind":
            self._send(SignalKind.REWIND, True)
        elif action in DIRECTION_OF:
            self._steer(DIRECTION_OF[action])
        elif action == "pause" and (self.in_play or self._state is State.PAUSED):
            self._send(SignalKind.TOGGLE, None)
        elif action != "back":
            self._confirm()
        elif not self.in_play:
            self._send(SignalKind.BACK, None)

    def _steer(self, direction: Direction) -> None:
        if not self.in_play:
            self._panel.navigate(direction)
        elif self._steered:
            self._send(SignalKind.PRESS, direction)
        else:
            next_one = nearest(self.target_boxes[self.aim], direction, self.target_boxes)
            self.aim, self.aiming = self.aim if next_one is None else next_one, True

    def _tab(self, step: int) -> None:
        if not self.in_play:
            self._panel.tab(step)
        elif not self._steered:
            self.aim, self.aiming = (self.aim + step) % len(self.target_boxes), True

    def _confirm(self) -> None:
        if not self.in_play:
            self._panel.confirm()
        elif self._steered:
            self._send(SignalKind.FIRE, None)
        else:
            self.aiming = True
            self._send(SignalKind.PICK, self.aim)
