"""Parses one file, and gathers its facts."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from importlib.util import decode_source

from .controls import key_groups, mouse_uses, named_keys
from .facts import Caption, SourceFacts, SyntaxFault
from .features import features_of_code
from .imports import ImportReader
from .nodes import last_name, text_of
from .paths import MAX_PATH_LENGTH, path_facts
from .recursion import deep_functions
from .shaders import other_stages, written_shaders
from .skim import skim

MAX_PARSED_BYTES = 1_000_000
MAX_PARSED_COMMAS = 100_000
"""A syntax tree takes about a kilobyte for each item of a list. A larger file is data, and is skimmed."""

# As in pygbag, a header that is never closed ends with its comment.
_HEADER = re.compile(r"^# ?/// (?:script|pyproject) *\n((?:(?!# ?/// *$)#.*\n)*)", re.MULTILINE)
_OPENS_WINDOW = re.compile(r"\bset_mode\s*\(|\bWindow\s*\(|\bpgzrun\b")
_RUNS_ITS_OWN_LOOP = re.compile(r"\b(set_mode|display\.(flip|update)|asyncio|bgc_engine)\b")
_ACTIONS = ast.While | ast.For | ast.If | ast.Try | ast.With | ast.Raise


def is_data(source: bytes) -> bool:
    """Say whether a file is so large that it must be mostly data."""
    return len(source) > MAX_PARSED_BYTES or source.count(b",") > MAX_PARSED_COMMAS


def read_source(source: bytes) -> SourceFacts:
    """Give the facts of a file. One that cannot be parsed has a fault, and what skimming it finds."""
    try:
        text = decode_source(source)
    except (SyntaxError, UnicodeError, LookupError):
        fault = SyntaxFault(1, "Python cannot read this encoding. Save the file as UTF-8.")
        return replace(_facts_of_text(source.decode(errors="replace"), parse=False), syntax_fault=fault)
    try:
        return _facts_of_text(text, parse=not is_data(source))
    except (RecursionError, MemoryError):
        return _facts_of_text(text, parse=False)
    except (SyntaxError, ValueError) as error:
        message = f"SyntaxError: {getattr(error, 'msg', error)}. Correct that line."
        fault = SyntaxFault(getattr(error, "lineno", None) or 1, message)
        return replace(_facts_of_text(text, parse=False), syntax_fault=fault)


def _facts_of_text(text: str, *, parse: bool) -> SourceFacts:
    header = _HEADER.search(text)
    return replace(
        _facts_of_tree(_parse(text), text) if parse else skim(text),
        header=re.sub("(?m)^#", "", header[1]) if header else "",
        features=features_of_code(text),
        opens_window=bool(_OPENS_WINDOW.search(text)),
    )


def _parse(text: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        tree = ast.parse(text)
        # Only the compiler finds some faults, such as an `await` in a function that is not async.
        compile(tree, "<game>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    return tree


def _facts_of_tree(tree: ast.Module, text: str) -> SourceFacts:
    nodes = list(ast.walk(tree))
    names = frozenset(filter(None, map(last_name, nodes)))
    imports = ImportReader(tree)
    modules = {statement.module for statement in imports.statements}
    return replace(
        path_facts(tree),
        imports=tuple(imports.statements),
        platform_flags=frozenset(imports.platform_flags),
        names=names,
        strings=_strings(nodes),
        called=_called(nodes),
        shaders=written_shaders(nodes),
        other_stages=frozenset(other_stages(nodes)),
        characters=_characters(nodes),
        keys=Counter(named_keys(nodes)),
        key_groups=frozenset(key_groups(nodes)),
        mouse_uses=frozenset(mouse_uses(nodes)),
        captions=tuple(_captions(nodes)),
        constants=_constants(tree),
        is_script=_is_script(tree),
        is_pygame_zero="pgzrun" in modules or _relies_on_pygame_zero(tree, nodes, text),
        deep_functions=tuple(deep_functions(nodes)),
        has_loop=any(isinstance(node, ast.While) for node in nodes),
        is_async="asyncio" in modules or any(isinstance(node, ast.Await) for node in nodes),
    )


def _strings(nodes: Sequence[ast.AST]) -> dict[str, int]:
    found = sorted((node.lineno, text_of(node)) for node in nodes if isinstance(node, ast.Constant))
    return {text: line for line, text in reversed(found) if 0 < len(text) <= MAX_PATH_LENGTH}


def _called(nodes: Sequence[ast.AST]) -> dict[str, int]:
    calls = sorted((node.lineno, last_name(node.func)) for node in nodes if isinstance(node, ast.Call))
    return {name: line for line, name in reversed(calls)}


def _characters(nodes: Sequence[ast.AST]) -> frozenset[str]:
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    texts = (text_of(node) for node in nodes if node not in docstrings)
    return frozenset(
        letter for text in texts if not text.isascii() for letter in text if not letter.isascii()
    )


def _captions(nodes: Sequence[ast.AST]) -> Iterator[Caption]:
    for node in nodes:
        if isinstance(node, ast.Call) and last_name(node.func) == "set_caption" and node.args:
            yield Caption(text_of(node.args[0]), last_name(node.args[0]))


def _constants(tree: ast.Module) -> dict[str, str]:
    constants: dict[str, str] = {}
    for node in tree.body:
        if isinstance(node, ast.Assign | ast.AnnAssign) and (text := text_of(node.value)):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                constants.setdefault(last_name(target), text)
    return constants


def _is_script(tree: ast.Module) -> bool:
    """Say whether the top level acts, or has nothing but imports, which must then do the work."""
    acts = any(isinstance(it, _ACTIONS) or isinstance(getattr(it, "value", 0), ast.Call) for it in tree.body)
    return acts or all(isinstance(it, ast.Import | ast.ImportFrom | ast.Expr) for it in tree.body)


def _relies_on_pygame_zero(tree: ast.Module, nodes: Sequence[ast.AST], text: str) -> bool:
    """Say whether the script leaves it to Pygame Zero to give it `screen`, and to call its `draw`."""
    has_draw = any(isinstance(node, ast.FunctionDef) and node.name == "draw" for node in tree.body)
    uses_built_ins = any(isinstance(node, ast.Name) and node.id in ("screen", "Actor") for node in nodes)
    return has_draw and uses_built_ins and not _RUNS_ITS_OWN_LOOP.search(text)
