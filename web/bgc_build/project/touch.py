"""A plain game's on-screen controls: from `[touch]`, or else for the keys that its code names."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..analysis import SourceFacts
from ..support.errors import UserError, nearest
from .keys import KEYS, Key, plain_name

WAYS = ("up", "right", "down", "left")
ARROWS, WASD = dict(zip(WAYS, WAYS, strict=True)), dict(zip(WAYS, "wdsa", strict=True))
MAX_BUTTONS = 6
FIRST_CHOICES = ("space", "z", "x", "return")
"""These get a button before any other key, and so are nearest to the thumb."""
NEVER_GUESSED = {"backspace", "delete", "lalt", "ralt", *(f"f{number}" for number in range(1, 13))}
"""They edit text, or are for the window and for debugging."""
TWINS = {"rshift": "lshift", "rctrl": "lctrl", **{f"kp{digit}": str(digit) for digit in range(10)}}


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
    """Read the `[touch]` of the game.toml at `path`."""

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
    if len(buttons) > MAX_BUTTONS:
        raise UserError(
            f"{path}: [touch] has {len(buttons)} buttons, and a phone has room for {MAX_BUTTONS}."
        )
    pad = {way: key(table[way]) for way in WAYS if way in table}
    return TouchControls([pad] if pad else [], buttons)


def touch_controls(
    code: Collection[SourceFacts], chosen: TouchControls | None, polled: Collection[str] = ()
) -> TouchControls:
    """Give the controls that the author has `chosen`, or else those for the keys that the game uses.

    `polled` has the keys that the trial run saw it ask about, which its code may have taken from a file.
    """
    names = frozenset().union(*(facts.names for facts in code))
    gamepad = not names & {"Joystick", "Controller"}
    typing = bool(names & {"unicode", "TEXTINPUT", "start_text_input", "pygame_gui"})
    if chosen:
        return TouchControls(chosen.pads, chosen.buttons, gamepad, typing)

    named = [key for facts in code for key in Counter(facts.keys).elements()]
    uses = Counter(key for key in map(plain_name, named) if key in KEYS)
    uses |= Counter({plain_name(key) for key in polled} & KEYS.keys())
    layouts = [layout for layout in (WASD, ARROWS) if _steers(layout, uses)]
    on_pads = {key for layout in layouts for key in layout.values()}
    if len(layouts) > 1 and any(map(_treats_both_alike, code)):
        layouts = [ARROWS]
    pads = [{way: KEYS[key] for way, key in layout.items() if key in uses} for layout in layouts]
    others = [key for key in uses if key not in on_pads | NEVER_GUESSED and TWINS.get(key) not in uses]
    # Escape alone is a game for the mouse, which that key only closes.
    if not pads and others == ["escape"]:
        others = []
    others.sort(key=lambda key: (FIRST_CHOICES.index(key) if key in FIRST_CHOICES else 9, -uses[key], key))
    buttons = [(KEYS[key].label, KEYS[key]) for key in others[:MAX_BUTTONS]]
    return TouchControls(pads, buttons, gamepad, typing or len(others) > MAX_BUTTONS)


def _steers(layout: Mapping[str, str], uses: Mapping[str, int]) -> bool:
    """Say whether the game steers by these keys. Any arrow shows that, but it takes two opposite letters."""
    named = {way for way, key in layout.items() if key in uses}
    return bool(named) if layout is ARROWS else named >= {"left", "right"} or named >= {"up", "down"}


def _treats_both_alike(facts: SourceFacts) -> bool:
    """Say whether a letter and its arrow share a condition or a list. If not, they may be two players'."""
    groups = [set(map(plain_name, group)) for group in facts.key_groups]
    return any({way, letter} <= group for group in groups for way, letter in WASD.items())
