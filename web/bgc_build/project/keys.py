"""The keys that an on-screen button can press, by pygame's names and as a browser reports them."""

import string
from dataclasses import dataclass

LEFT_SIDE, KEYPAD = 1, 3


@dataclass(frozen=True)
class Key:
    """`label` is what its button says. The other fields are those of a browser's KeyboardEvent."""

    label: str
    key: str
    code: str
    key_code: int
    location: int = 0

    @property
    def event(self) -> dict[str, str | int]:
        return {"key": self.key, "code": self.code, "keyCode": self.key_code, "location": self.location}


_PUNCTUATION = {
    "semicolon": (";", "Semicolon", 186),
    "equals": ("=", "Equal", 187),
    "comma": (",", "Comma", 188),
    "minus": ("-", "Minus", 189),
    "period": (".", "Period", 190),
    "slash": ("/", "Slash", 191),
    "backquote": ("`", "Backquote", 192),
    "leftbracket": ("[", "BracketLeft", 219),
    "backslash": ("\\", "Backslash", 220),
    "rightbracket": ("]", "BracketRight", 221),
    "quote": ("'", "Quote", 222),
}
_NAMED = {
    "backspace": ("Backspace", "Backspace", 8),
    "tab": ("Tab", "Tab", 9),
    "return": ("Enter", "Enter", 13),
    "capslock": ("Caps", "CapsLock", 20),
    "escape": ("Esc", "Escape", 27),
    "pageup": ("PgUp", "PageUp", 33),
    "pagedown": ("PgDn", "PageDown", 34),
    "end": ("End", "End", 35),
    "home": ("Home", "Home", 36),
    "left": ("Left", "ArrowLeft", 37),
    "up": ("Up", "ArrowUp", 38),
    "right": ("Right", "ArrowRight", 39),
    "down": ("Down", "ArrowDown", 40),
    "insert": ("Ins", "Insert", 45),
    "delete": ("Del", "Delete", 46),
    **{f"f{number}": (f"F{number}", f"F{number}", 111 + number) for number in range(1, 13)},
}
_KEYPAD = {
    "multiply": ("*", "Multiply", 106),
    "plus": ("+", "Add", 107),
    "minus": ("-", "Subtract", 109),
    "period": (".", "Decimal", 110),
    "divide": ("/", "Divide", 111),
    "enter": ("Enter", "Enter", 13),
}
_MODIFIERS = {"shift": ("Shift", "Shift", 16), "ctrl": ("Ctrl", "Control", 17), "alt": ("Alt", "Alt", 18)}

KEYS = {
    "space": Key("Space", " ", "Space", 32),
    **{it: Key(it.upper(), it, f"Key{it.upper()}", ord(it.upper())) for it in string.ascii_lowercase},
    **{it: Key(it, it, f"Digit{it}", ord(it)) for it in string.digits},
    **{f"kp{it}": Key(f"Num {it}", it, f"Numpad{it}", 96 + int(it), KEYPAD) for it in string.digits},
    **{
        f"kp{name}": Key(f"Num {key}", key, f"Numpad{code}", number, KEYPAD)
        for name, (key, code, number) in _KEYPAD.items()
    },
    **{name: Key(sign, sign, code, number) for name, (sign, code, number) in _PUNCTUATION.items()},
    **{name: Key(label, key, key, number) for name, (label, key, number) in _NAMED.items()},
    **{
        side[0].lower() + name: Key(label, key, key + side, number, location)
        for location, side in enumerate(("Left", "Right"), LEFT_SIDE)
        for name, (label, key, number) in _MODIFIERS.items()
    },
}
"""By the name of pygame's constant, without `K_` and in small letters."""

_OTHER_NAMES = {
    "enter": "return",
    "esc": "escape",
    **{name: f"l{name}" for name in _MODIFIERS},
    **{side + name: side[0] + name for side in ("left", "right") for name in _MODIFIERS},
    **{sign: name for name, (sign, _, _) in _PUNCTUATION.items()},
}


def plain_name(name: str) -> str:
    """Make one name of "K_LSHIFT", "left shift" and "Shift"."""
    short = name.lower().removeprefix("pygame.").removeprefix("k_").replace(" ", "").replace("_", "")
    short = "space" if name == " " else short
    return _OTHER_NAMES.get(short, short)
