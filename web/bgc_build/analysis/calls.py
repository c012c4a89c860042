"""What a file's calls ask of the system: its fonts, and its text files in the default encoding."""

import ast
from collections.abc import Callable

from .facts import FontRequest
from .nodes import last_name

Pattern = Callable[[ast.expr], str]
"""Works out the text that an expression gives, with "*" for what cannot be told."""


def _argument(call: ast.Call, position: int, name: str) -> ast.expr | None:
    named = (keyword.value for keyword in call.keywords if keyword.arg == name)
    return call.args[position] if position < len(call.args) else next(named, None)


def _may_be_true(node: ast.expr | None) -> bool:
    return node is not None and (not isinstance(node, ast.Constant) or bool(node.value))


def font_request(call: ast.Call, pattern: Pattern) -> FontRequest | None:
    """Describe a call of `SysFont` or `match_font`, or Pygame Zero's `sysfontname=`."""
    function = last_name(call.func)
    if function in ("SysFont", "match_font"):
        names, first_style = _argument(call, 0, "name"), 2 if function == "SysFont" else 1
    else:
        names, first_style = _argument(call, len(call.args), "sysfontname"), len(call.args)
    if names is None or not _may_be_true(names):
        return None
    listed = names.elts if isinstance(names, ast.List | ast.Tuple) else [names]
    bold, italic = _argument(call, first_style, "bold"), _argument(call, first_style + 1, "italic")
    return FontRequest(",".join(map(pattern, listed)), _may_be_true(bold), _may_be_true(italic))


def text_file_read(call: ast.Call, pattern: Pattern) -> str | None:
    """Give the path of a file that the call reads as text without naming an encoding."""
    if any(keyword.arg in ("encoding", "errors", None) for keyword in call.keywords):
        return None
    match call:
        case ast.Call(ast.Name("open"), [path, *rest]) if len(rest) < 3:
            mode = _argument(call, 1, "mode")
            return pattern(path) if mode is None or pattern(mode) in ("r", "rt", "r+") else None
        case ast.Call(ast.Attribute(path, "read_text"), []):
            return pattern(path)
    return None
