"""The title that a game gives its window, as far as reading its code can tell."""

import ast
import itertools
from pathlib import Path

from ..support.files import CODE_ENDINGS
from .entry import is_pygame_zero
from .imports import parse

MOST_MODULES = 200
LARGEST_MODULE = 1_000_000
LONGEST_CAPTION = 80
NO_TITLES = ("pygame window", "pygame", "game")


def _modules(folder: Path) -> list[bytes]:
    """Those nearest the top come first, and main.py before its neighbours."""
    paths = itertools.chain(
        sorted(folder.glob("*.py*"), key=lambda path: (path.name != "main.py", path.name)),
        sorted(folder.glob("[!.]*/*.py*")),
    )
    scripts = (path for path in paths if path.suffix in CODE_ENDINGS)
    readable = (path for path in scripts if path.is_file() and path.stat().st_size <= LARGEST_MODULE)
    return [path.read_bytes() for path in itertools.islice(readable, MOST_MODULES)]


def _last_name(node: ast.AST) -> str:
    return getattr(node, "attr", "") or getattr(node, "id", "")


def _text(node: ast.AST | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def _assigned_text(name: str, modules: list[bytes]) -> str:
    """The text of a constant, such as TITLE in settings.py."""
    for source in modules:
        for node in parse(source).body if name.encode() in source else ():
            targets = getattr(node, "targets", [getattr(node, "target", None)])
            if any(_last_name(target) == name for target in targets) and _text(getattr(node, "value", None)):
                return _text(getattr(node, "value", None))
    return ""


def read_caption(folder: Path) -> str:
    """Empty if the game sets none, or makes it up as it runs."""
    try:
        modules = _modules(folder)
    except OSError:
        return ""
    for source in modules:
        if b"TITLE" in source and is_pygame_zero(source):
            return " ".join(_assigned_text("TITLE", [source]).split())[:LONGEST_CAPTION]
        # Only the module that opens the window counts, as others set captions such as "Paused".
        for node in ast.walk(parse(source)) if b"set_mode" in source else ():
            if isinstance(node, ast.Call) and _last_name(node.func) == "set_caption" and node.args:
                name = _last_name(node.args[0])
                caption = " ".join((_assigned_text(name, modules) if name else _text(node.args[0])).split())
                if 0 < len(caption) <= LONGEST_CAPTION and caption.lower() not in NO_TITLES:
                    return caption
    return ""
