"""A plain game's on-screen controls: from `[touch]`, or else for the keys that its code names."""

import ast
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..support.errors import UserError, nearest
from ..support.files import Files, sources
from .imports import parse
from .keys import KEYS, Key, plain_name

WAYS = ("up", "right", "down", "left")
ARROWS, WASD = dict(zip(WAYS, WAYS, strict=True)), dict(zip(WAYS, "wdsa", strict=True))
MOST_BUTTONS = 6
FIRST_CHOICES = ("space", "z", "x", "return")
"""These get a button before any other key, and so are nearest to the thumb."""
NEVER_GUESSED = {"backspace", "delete", "lalt", "ralt", *(f"f{number}" for number in range(1, 13))}
"""They edit text, or are for the window and for debugging."""
TWINS = {"rshift": "lshift", "rctrl": "lctrl", **{f"kp{digit}": str(digit) for digit in range(10)}}
PYGAME_ZERO_KEYS = ("keyboard", "keys")


@dataclass(frozen=True)
class TouchControls:
    """What a phone shows for a game. Each pad gives the key for some of the four ways."""

    pads: list[dict[str, Key]] = field(default_factory=list)
    buttons: list[tuple[str, Key]] = field(default_factory=list)
    gamepad: bool = False
    """Whether a gamepad presses the same keys."""
    typing: bool = False
    """Whether there is a button for the phone's own keyboard."""

    @property
    def shown(self) -> bool:
        return bool(self.pads or self.buttons)


def read_touch(path: Path, table: Mapping[str, Any]) -> TouchControls:
    """`table` is the `[touch]` of the game.toml at `path`."""

    def key(name: object) -> Key:
        if plain_name(str(name)) not in KEYS:
            raise UserError(f'{path}: there is no key "{name}". {nearest(plain_name(str(name)), KEYS)}')
        return KEYS[plain_name(str(name))]

    for name in table.keys() - {*WAYS, "buttons"}:
        raise UserError(
            f'{path}: "{name}" does not belong under [touch], which takes {", ".join(WAYS)} and buttons. '
            "The game's other settings go above that line."
        )
    listed = table.get("buttons", [])
    if isinstance(listed, dict):
        buttons = [(label, key(name)) for label, name in listed.items()]
    else:
        buttons = [
            (key(name).label, key(name)) for name in (listed if isinstance(listed, list) else [listed])
        ]
    if len(buttons) > MOST_BUTTONS:
        raise UserError(
            f"{path}: [touch] has {len(buttons)} buttons, and a phone has room for {MOST_BUTTONS}."
        )
    pad = {way: key(table[way]) for way in WAYS if way in table}
    return TouchControls([pad] if pad else [], buttons)


def touch_controls(files: Files, chosen: TouchControls | None) -> TouchControls:
    """`chosen` is what the author has listed, if anything."""
    trees = [parse(source) for source in sources(files)]
    names = {_name(node) for tree in trees for node in ast.walk(tree)}
    gamepad = not names & {"Joystick", "Controller"}
    typing = bool(names & {"unicode", "TEXTINPUT", "start_text_input", "pygame_gui"})
    if chosen:
        return TouchControls(chosen.pads, chosen.buttons, gamepad, typing)

    uses = Counter(key for tree in trees for key in _keys_in(tree))
    layouts = [layout for layout in (WASD, ARROWS) if _steers(layout, uses)]
    on_pads = {key for layout in layouts for key in layout.values()}
    if len(layouts) > 1 and any(map(_treats_both_alike, trees)):
        layouts = [ARROWS]
    pads = [{way: KEYS[key] for way, key in layout.items() if key in uses} for layout in layouts]
    others = [key for key in uses if key not in on_pads | NEVER_GUESSED and TWINS.get(key) not in uses]
    # Escape alone is a game for the mouse, which that key only closes.
    if not pads and others == ["escape"]:
        others = []
    others.sort(key=lambda key: (FIRST_CHOICES.index(key) if key in FIRST_CHOICES else 9, -uses[key], key))
    buttons = [(KEYS[key].label, KEYS[key]) for key in others[:MOST_BUTTONS]]
    return TouchControls(pads, buttons, gamepad, typing or len(others) > MOST_BUTTONS)


def _name(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def _keys_in(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        in_pygame_zero = isinstance(node, ast.Attribute) and _name(node.value) in PYGAME_ZERO_KEYS
        if (_name(node).startswith("K_") or in_pygame_zero) and plain_name(_name(node)) in KEYS:
            yield plain_name(_name(node))


def _steers(layout: Mapping[str, str], uses: Mapping[str, int]) -> bool:
    """Any arrow does. A letter has other uses, so it takes two opposite ones."""
    named = {way for way, key in layout.items() if key in uses}
    return bool(named) if layout is ARROWS else named >= {"left", "right"} or named >= {"up", "down"}


def _treats_both_alike(tree: ast.AST) -> bool:
    """Whether a letter and its arrow share a condition or a list. If not, they may be two players' keys."""
    for node in ast.walk(tree):
        if isinstance(node, ast.BoolOp | ast.Tuple | ast.List | ast.Set):
            keys = set(_keys_in(node))
            if len(keys) <= len(WAYS) and any({way, letter} <= keys for way, letter in WASD.items()):
                return True
    return False
