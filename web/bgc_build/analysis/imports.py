"""Finds a file's imports, and how sure it is that each one runs."""

import ast
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from .facts import ImportStatement, Reachability
from .nodes import last_name, text_of

NEED_NUMPY = ("surfarray", "sndarray")
"""These modules of pygame need NumPy. A game can reach them as attributes, with no import."""
IMPORT_FUNCTIONS = ("import_module", "__import__")

_PLATFORM_ATTRIBUTES = {
    "sys": ("platform", "_emscripten_info"),
    "os": ("name", "uname"),
    "platform": ("system", "machine", "platform", "uname", "is_browser", "window"),
}
_PLATFORM_TEXTS = {
    *("emscripten", "__emscripten__", "_emscripten_info", "wasi", "wasm", "wasm32", "pyodide", "pygbag"),
    *("win32", "darwin", "linux", "nt"),
}
_TARGET = "(web|browser|wasm|emscripten|pygbag|desktop)"
_SWITCH = re.compile(
    rf"{_TARGET.upper()}|(?i:_*(\w*(is|on|in|for|use)_?{_TARGET}|{_TARGET}_(build|mode|version)))"
)
"""The name of a switch that the author sets by hand, such as `WEB` or `is_browser`."""


class _Context(NamedTuple):
    """The conditions on the way to some code."""

    reachability: Reachability = Reachability.CERTAIN
    only_as_main: bool = False
    flags: frozenset[str] = frozenset()

    def at_most(self, reachability: Reachability) -> "_Context":
        return self._replace(reachability=min(self.reachability, reachability))


class ImportReader:
    """Walks a module, and fills `statements` and `platform_flags`."""

    def __init__(self, tree: ast.Module) -> None:
        self.statements: list[ImportStatement] = []
        self.platform_flags: set[str] = set()
        self._pygame_names = {"pygame", "pg"}
        self._visit(tree.body, _Context())

    def _add(self, line: int, module: str, context: _Context, level: int = 0, *members: str) -> None:
        self.statements.append(ImportStatement(line, module, level, members, *context))

    def _visit(self, nodes: Iterable[ast.AST], context: _Context) -> None:
        for node in nodes:
            match node:
                case ast.Import():
                    for alias in node.names:
                        self._add(node.lineno, alias.name, context)
                        if alias.name == "pygame" and alias.asname:
                            self._pygame_names.add(alias.asname)
                case ast.ImportFrom():
                    members = [alias.name for alias in node.names]
                    self._add(node.lineno, node.module or "", context, node.level, *members)
                    if node.module == "pygame":
                        for name in sorted({*members} & {*NEED_NUMPY}):
                            self._add(node.lineno, f"pygame.{name}", context)
                case ast.If():
                    context = self._visit_if(node, context)
                case ast.Try(handlers=[_, *_]):
                    self._visit(node.body, context.at_most(Reachability.GUARDED))
                    rest = [*node.handlers, *node.orelse, *node.finalbody]
                    self._visit(rest, context.at_most(Reachability.POSSIBLE))
                case ast.With(items=[ast.withitem(ast.Call(func)), *_]) if last_name(func) == "suppress":
                    self._visit(node.body, context.at_most(Reachability.GUARDED))
                case ast.expr():
                    self._visit_expression(node, context.at_most(Reachability.POSSIBLE))
                case _:
                    self._note_platform_flags(node)
                    self._visit(ast.iter_child_nodes(node), context.at_most(Reachability.POSSIBLE))

    def _visit_if(self, node: ast.If, context: _Context) -> _Context:
        """Visit both branches, and give the context of the code that follows them."""
        branches = [*node.body, *node.orelse]
        if _is_main_test(node.test):
            self._visit(node.body, context._replace(only_as_main=True))
            self._visit(node.orelse, context.at_most(Reachability.GUARDED))
            return context
        flags = set(_flags(node.test))
        if _tests_platform(node.test) or "TYPE_CHECKING" in flags or any(map(_SWITCH.fullmatch, flags)):
            inner = context.at_most(Reachability.GUARDED)
            for branch in branches:
                if isinstance(branch, ast.Assign) and _is_boolean(branch.value):
                    self.platform_flags.update(map(last_name, branch.targets))
        else:
            inner = context.at_most(Reachability.POSSIBLE)._replace(flags=context.flags | flags)
        self._visit([node.test, *branches], inner)
        leaves = any(isinstance(branch, ast.Return | ast.Raise) for branch in branches)
        return inner if leaves else context

    def _note_platform_flags(self, node: ast.AST) -> None:
        match node:
            case ast.Assign(targets=[target], value=value) | ast.AnnAssign(target=target, value=value):
                if value and _tests_platform(value):
                    self.platform_flags.add(last_name(target))
            case ast.FunctionDef(body=[*_, ast.Return(value=value)]) if value and _tests_platform(value):
                self.platform_flags.add(node.name)

    def _visit_expression(self, node: ast.expr, context: _Context) -> None:
        for part in ast.walk(node):
            match part:
                case ast.Attribute(ast.Name(name), attr) if attr in NEED_NUMPY and name in self._pygame_names:
                    self._add(part.lineno, f"pygame.{attr}", context)
                case ast.Attribute(ast.Name(name)) if name in NEED_NUMPY and self._imports_all_of_pygame():
                    self._add(part.lineno, f"pygame.{name}", context)
                case ast.Call(func, [argument]) if last_name(func) in IMPORT_FUNCTIONS:
                    if all(name.isidentifier() for name in text_of(argument).split(".")):
                        self._add(part.lineno, text_of(argument), context)

    def _imports_all_of_pygame(self) -> bool:
        return any(each.module == "pygame" and "*" in each.members for each in self.statements)


def _is_main_test(test: ast.expr) -> bool:
    match test:
        case ast.Compare(left, [ast.Eq()], [right]):
            return {last_name(it) or text_of(it) for it in (left, right)} == {"__name__", "__main__"}
    return False


def _is_boolean(node: ast.expr) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, bool)


def _tests_platform(test: ast.expr) -> bool:
    """Say whether the expression asks which system it runs on. A variable called `platforms` does not."""
    for node in ast.walk(test):
        match node:
            case ast.Attribute(ast.Name(module), attr) if attr in _PLATFORM_ATTRIBUTES.get(module, ()):
                return True
            case ast.Constant(str(text)) if text.lower() in _PLATFORM_TEXTS:
                return True
    return False


def _flags(test: ast.expr) -> Iterator[str]:
    """Give the names that a condition takes as true or false: `a` and `b` in `a and not x.b()`."""
    match test:
        case ast.BoolOp(values=values):
            yield from (name for value in values for name in _flags(value))
        case ast.UnaryOp(ast.Not(), inner) | ast.Call(inner, []):
            yield from _flags(inner)
        case ast.Compare(inner, _, [other]) if _is_boolean(other):
            yield from _flags(inner)
        case ast.Name() | ast.Attribute():
            yield last_name(test)
