"""The keys that the player has chosen for all games, and the menu that changes them.

bgc_page/js/records/key-form.js does the same in a browser, by the same rules in bindings.json.
"""

import re
from collections.abc import Collection
from functools import partial

from ....menus import Button, Text
from ..bindings import KEY_RULES, KEYS, USUAL_KEYS
from ..storage import Storage, load_settings, save_setting
from ..ui.menu_layout import Heading, Part

_INTRODUCTION = "These hold for every game. The arrows always move, and Esc always pauses."


def _is_key(value: object) -> bool:
    return isinstance(value, list) and [type(each) for each in value] == [str, str]


def key_name(code: str, character: str) -> str:
    """Name a key by the character that is printed on it, or else by its code in words."""
    if len(character) == 1 and code != "Space" and not code.startswith("Numpad"):
        return character.upper()
    return re.sub(r"(?<=[a-z])(?=[A-Z\d])", " ", code).removeprefix("Key ")


class OwnKeys:
    """Says what a key does, and while its menu is open, takes the next key for the action that waits."""

    def __init__(self, storage: Storage, target_keys: Collection[str]) -> None:
        self._storage, self._target_keys = storage, target_keys
        self.is_open = False
        self.waiting = ""
        """The action that the next key is for."""
        self._message = Text(_INTRODUCTION, "note")
        self.reload()

    def reload(self) -> None:
        stored = load_settings(self._storage).get("keys")
        own = stored if isinstance(stored, dict) else {}
        self._keys = {
            action: own[action] if _is_key(own.get(action)) else usual for action, usual in USUAL_KEYS.items()
        }

    @property
    def state(self) -> object:
        """A value that changes whenever the keys' menu would look different."""
        return self.is_open, self._message, dict(self._keys)

    def action_of(self, code: str) -> str:
        return KEYS.get(code) or next((action for action, key in self._keys.items() if key[0] == code), "")

    def described(self, usual_line: str, own_line: str) -> str:
        """Return the title screen's line about the keyboard, with the player's own keys in it."""
        if self._keys == USUAL_KEYS or not usual_line:
            return usual_line
        rebound = "".join(
            f" {action.title()}: {name}."
            for action, (code, name) in self._keys.items()
            if action != "pause" and code != USUAL_KEYS[action][0] and code not in self._target_keys
        )
        names = {"usual": usual_line, "rebound": rebound} | {
            action: name for action, (_, name) in self._keys.items()
        }
        return re.sub(r"{(\w+)}", lambda found: names.get(found[1], found[0]), own_line)

    def open(self) -> None:
        self.is_open = True

    def close(self) -> None:
        self.is_open = False
        self._finish(_INTRODUCTION)

    def parts(self) -> list[Part]:
        def button(action: str, name: str) -> Button:
            return Button(
                f"{action.title()}: {'?' if action == self.waiting else name}", partial(self._ask, action)
            )

        return [
            Heading("Your Keys"),
            self._message,
            *(button(action, name) for action, (_, name) in self._keys.items()),
            Button("Reset", self._reset, minor=True),
            Button("Back", self.close, minor=True),
        ]

    def take(self, code: str, name: str) -> None:
        """Give this key to the action that waits, or else say what it clashes with, and wait on."""
        action = self.waiting
        self.reload()
        if code in ("Escape", "Tab"):
            self._finish(_INTRODUCTION)
        elif clash := self._clash(action, code):
            self._message = Text(f"{name or 'That key'} {clash}. Press another, or Esc.", "warning")
        else:
            self._keys[action] = [code, name]
            save_setting(self._storage, "keys", self._keys)
            self._finish(f"{action.title()} is now {name}.")

    def _clash(self, action: str, code: str) -> str:
        if holder := next(
            (other for other, key in self._keys.items() if key[0] == code and other != action), ""
        ):
            return f"is already {holder.title()}"
        if action == "pause" and code in self._target_keys:
            return "has a use of its own in this game"
        _, allowed, why_not = next(rule for rule in KEY_RULES if re.fullmatch(rule[0], code))
        return "" if re.fullmatch(allowed, action) else why_not

    def _ask(self, action: str) -> None:
        self.waiting = action
        self._message = Text(f"Press a key for {action.title()}, or Esc to leave it as it is.")

    def _reset(self) -> None:
        self._keys = dict(USUAL_KEYS)
        save_setting(self._storage, "keys", {})
        self._finish("The usual keys are back.")

    def _finish(self, message: str) -> None:
        self.waiting, self._message = "", Text(message, "note")
