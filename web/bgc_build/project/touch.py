"""A plain game's on-screen controls: from `[touch]`, or else for the keys that its code names."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ..analysis import SourceFacts
from ..analysis.controls import RIGHT_BUTTON, WHEEL
from ..support.errors import UserError, nearest
from .keys import KEYS, Key, plain_name

WAYS = ("up", "right", "down", "left")
ARROWS, WASD = dict(zip(WAYS, WAYS, strict=True)), dict(zip(WAYS, "wdsa", strict=True))
MAX_BUTTONS = 6
FIRST_CHOICES = ("space", "z", "x", "return")
"""These get a button before any other key, and so are nearest to the thumb."""
MINOR_KEYS = {"backspace", "delete", "lalt", "ralt", *(f"f{number}" for number in range(1, 13))}
"""These get a button after all others. They edit text, or are for the window and for debugging."""
KEYBOARD_NAMES = {
    "KEYDOWN",
    "KEYUP",
    "TEXTINPUT",
    "start_text_input",
    "pygame_gui",
    "pygame_menu",
    "on_key_down",
}
MOUSE_NAMES = {"MOUSEBUTTONDOWN", "MOUSEBUTTONUP", "MOUSEWHEEL", "mouse", "on_mouse_down", "on_mouse_up"}
TWINS = {
    "kpenter": "return",
    "rshift": "lshift",
    "rctrl": "lctrl",
    **{f"kp{digit}": str(digit) for digit in range(10)},
}


@dataclass(frozen=True)
class TouchControls:
    """What a phone shows for a game. Each pad gives the key for some of the four ways."""

    pads: list[dict[str, Key]] = field(default_factory=list)
    buttons: list[tuple[str, Key]] = field(default_factory=list)
    more: list[Key] = field(default_factory=list)
    """The game's other keys, which a button in the bar brings out."""
    typing: bool = False
    """Whether there is a button for the phone's own keyboard."""
    right_button: bool = False
    wheel: bool = False
    fingers: bool = False
    tab: bool = False
    """These four say whether the game reads that part of the mouse, touches themselves, and the Tab key."""

    @property
    def shown(self) -> bool:
        return bool(self.pads or self.buttons)


def read_touch(path: str, table: Mapping[str, Any]) -> TouchControls:
    """Read the `[touch]` that stands at this file and line."""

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
    named = [key for facts in code for key in Counter(facts.keys).elements()]
    uses = Counter(key for key in map(plain_name, named) if key in KEYS)
    uses |= Counter({plain_name(key) for key in polled} & KEYS.keys())
    mouse = frozenset().union(*(facts.mouse_uses for facts in code if names & MOUSE_NAMES))
    return replace(
        chosen or _guess(code, uses),
        typing=bool(names & KEYBOARD_NAMES),
        right_button=RIGHT_BUTTON in mouse,
        wheel=WHEEL in mouse,
        fingers=bool(names & {"FINGERDOWN", "FINGERMOTION", "FINGERUP"}),
        tab="tab" in uses,
    )


def _guess(code: Collection[SourceFacts], uses: Counter[str]) -> TouchControls:
    """Give every key a place: on a pad, as a button, or among the others."""
    layouts = [layout for layout in (WASD, ARROWS) if _steers(layout, uses)]
    twins = dict(TWINS)
    if len(layouts) > 1 and any(map(_treats_both_alike, code)):
        # A game that steers by letters may take two of the arrows for its menus.
        kept, spare = (WASD, ARROWS) if _axes(WASD, uses) > _axes(ARROWS, uses) else (ARROWS, WASD)
        layouts = [kept]
        # A key that is named more often than its twin on the pad has another use too.
        twins |= {spare[way]: kept[way] for way in WAYS if uses[spare[way]] <= uses[kept[way]]}
    pads = [{way: KEYS[key] for way, key in layout.items() if key in uses} for layout in layouts]
    others = sorted(
        uses.keys() - {key for layout in layouts for key in layout.values()},
        key=lambda key: (
            key in MINOR_KEYS,
            FIRST_CHOICES.index(key) if key in FIRST_CHOICES else len(FIRST_CHOICES),
            -uses[key],
            key,
        ),
    )
    buttons = [key for key in others if twins.get(key) not in uses][:MAX_BUTTONS]
    # With these alone it is a game for the mouse, whose picture should have all the room.
    if not pads and set(buttons) <= {"escape", *MINOR_KEYS}:
        buttons = []
    more = [key for name, key in KEYS.items() if name in others and name not in buttons]
    return TouchControls(pads, [(KEYS[key].label, KEYS[key]) for key in buttons], more)


def _steers(layout: Mapping[str, str], uses: Mapping[str, int]) -> bool:
    """Say whether the game steers by these keys. Any arrow shows that, but it takes two opposite letters."""
    return any(key in uses for key in layout.values()) if layout is ARROWS else _axes(layout, uses) > 0


def _axes(layout: Mapping[str, str], uses: Mapping[str, int]) -> int:
    """Count the pairs of opposite keys that the game uses."""
    named = {way for way, key in layout.items() if key in uses}
    return (named >= {"left", "right"}) + (named >= {"up", "down"})


def _treats_both_alike(facts: SourceFacts) -> bool:
    """Say whether a letter and its arrow share a condition or a list. If not, they may be two players'."""
    groups = [set(map(plain_name, group)) for group in facts.key_groups]
    return any({way, letter} <= group for group in groups for way, letter in WASD.items())
