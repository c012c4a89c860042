"""Which keys a file names, and what it uses of the mouse besides its left button."""

import ast
from collections.abc import Iterator, Sequence

from .nodes import last_name, text_of

MAX_KEY_GROUP = 4
PYGAME_ZERO_KEYS = ("keyboard", "keys")
MODIFIERS = {
    f"KMOD_{side}{key}": f"K_{side or 'L'}{key}"
    for key in ("SHIFT", "CTRL", "ALT")
    for side in ("", "L", "R")
}
RIGHT_BUTTON, WHEEL = "right button", "wheel"
USE_OF_BUTTON = {3: RIGHT_BUTTON, 4: WHEEL, 5: WHEEL}
USE_OF_NAME = {
    "BUTTON_RIGHT": RIGHT_BUTTON,
    **dict.fromkeys(("MOUSEWHEEL", "BUTTON_WHEELUP", "BUTTON_WHEELDOWN", "WHEEL_UP", "WHEEL_DOWN"), WHEEL),
}


def named_keys(nodes: Sequence[ast.AST]) -> Iterator[str]:
    """Give a key each time that it is named: as `K_a`, in Pygame Zero's way, or as in `key == ord("a")`."""
    for node in nodes:
        name = last_name(node)
        in_pygame_zero = isinstance(node, ast.Attribute) and last_name(node.value) in PYGAME_ZERO_KEYS
        if in_pygame_zero or name.startswith("K_") or name in MODIFIERS:
            yield MODIFIERS.get(name, name)
        elif isinstance(node, ast.Compare) and last_name(node.left) == "key":
            yield from filter(None, map(_ordinal_of, _alternatives(node)))
        elif isinstance(node, ast.Subscript) and "key" in last_name(node.value).lower():
            yield from filter(None, [_ordinal_of(node.slice)])


def key_groups(nodes: Sequence[ast.AST]) -> Iterator[frozenset[str]]:
    for node in nodes:
        if isinstance(node, ast.BoolOp | ast.Tuple | ast.List | ast.Set):
            keys = frozenset(named_keys(list(ast.walk(node))))
            if 1 < len(keys) <= MAX_KEY_GROUP:
                yield keys


def mouse_uses(nodes: Sequence[ast.AST]) -> Iterator[str]:
    """Give RIGHT_BUTTON or WHEEL for each sign that the code uses it."""
    polled = {
        last_name(target)
        for node in nodes
        if isinstance(node, ast.Assign) and _polls_mouse(node.value)
        for target in node.targets
    } - {""}
    read = {last_name(node) for node in nodes if isinstance(getattr(node, "ctx", None), ast.Load)}
    for node in nodes:
        match node:
            case ast.Name() | ast.Attribute() if last_name(node) in USE_OF_NAME:
                yield USE_OF_NAME[last_name(node)]
            case ast.Compare(left) if _is_button(left):
                yield from filter(None, map(_use_of, _alternatives(node)))
            case ast.Match(subject, cases) if _is_button(subject):
                yield from filter(None, (_use_of(part) for case in cases for part in ast.walk(case.pattern)))
            case ast.If(ast.Compare(ast.Attribute(_, "button"), _, [ast.Constant(1)]), _, [otherwise, *_]):
                yield from [] if isinstance(otherwise, ast.If) else [RIGHT_BUTTON]
            case ast.Subscript(state, ast.Constant(2)) if _polls_mouse(state) or last_name(state) in polled:
                yield RIGHT_BUTTON
            case ast.Assign([ast.Tuple([_, _, third, *_])], state) if _polls_mouse(state):
                yield from [RIGHT_BUTTON] if last_name(third) in read - {"_"} else []


def _alternatives(comparison: ast.Compare) -> list[ast.expr]:
    return [each for other in comparison.comparators for each in getattr(other, "elts", [other])]


def _ordinal_of(node: ast.AST) -> str:
    is_ordinal = isinstance(node, ast.Call) and last_name(node.func) == "ord" and node.args
    return text_of(node.args[0]) if is_ordinal and isinstance(node, ast.Call) else ""


def _is_button(node: ast.AST) -> bool:
    return last_name(node).lower().endswith(("button", "btn"))


def _use_of(button: ast.AST) -> str:
    if isinstance(button, ast.Constant) and isinstance(button.value, int):
        return USE_OF_BUTTON.get(button.value, "")
    return RIGHT_BUTTON if "RIGHT" in last_name(button).upper() else ""


def _polls_mouse(node: ast.AST) -> bool:
    match node:
        case ast.Call(ast.Attribute(device, "get_pressed" | "get_just_pressed" | "get_just_released")):
            return last_name(device) == "mouse"
    return False
