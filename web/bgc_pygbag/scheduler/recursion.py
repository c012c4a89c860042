"""Deep recursion, on a browser's small stack.

A Python function that calls itself takes no room on that stack, and goes as deep as on a desktop. One that
calls itself through C does take room: from a generator, a cache or a constructor, say. The browser would end
the page after a few hundred such calls. So Python is told to raise RecursionError before then, and the
functions that the build has seen to recurse in that way move to a new stack every so often.
"""

import ast
import functools
import sys
from collections.abc import Callable, Mapping, Sequence
from importlib.machinery import SourceFileLoader
from typing import Any

from .stacks import Stacks

LEVELS_ON_A_STACK = 40
MAX_LEVELS = 3300
"""Python on Linux allows no more, and on Windows a third of it. The stacks share 5 MB for C's variables."""
DECORATOR = "__bgc_deep__"

_lines: dict[str, Sequence[int]] = {}


def with_decorators(tree: ast.Module, path: str) -> ast.Module:
    """Decorate the functions in a file that recurse through C."""
    for node in ast.walk(tree) if path in _lines else ():
        if isinstance(node, ast.FunctionDef) and node.lineno in _lines[path]:
            node.decorator_list.append(ast.copy_location(ast.Name(DECORATOR, ast.Load()), node))
    return tree


def install(stacks: Stacks, lines: Mapping[str, Sequence[int]]) -> None:
    """`lines` has the lines on which those functions are defined, by the absolute paths of their files."""
    if not lines:
        return
    _lines.update(lines)
    vars(sys.modules["builtins"])[DECORATOR] = functools.partial(_deep, stacks)
    compile_source: Any = SourceFileLoader.source_to_code

    def source_to_code(loader: SourceFileLoader, data: Any, path: str, **options: Any) -> Any:
        source = with_decorators(ast.parse(data, path), path) if path in _lines else data
        return compile_source(loader, source, path, **options)

    SourceFileLoader.source_to_code = source_to_code  # type: ignore[assignment,method-assign]


def _deep(stacks: Stacks, function: Callable[..., Any]) -> Callable[..., Any]:
    depth = 0

    @functools.wraps(function)
    def call(*args: Any, **kwargs: Any) -> Any:
        nonlocal depth
        if depth >= min(sys.getrecursionlimit(), MAX_LEVELS):
            raise RecursionError("maximum recursion depth exceeded")
        depth += 1
        try:
            if depth % LEVELS_ON_A_STACK or not stacks.can_suspend():
                return function(*args, **kwargs)
            return _on_new_stack(stacks, functools.partial(function, *args, **kwargs))
        finally:
            depth -= 1

    return call


def _on_new_stack(stacks: Stacks, call: Callable[[], Any]) -> Any:
    results: list[Any] = []
    errors: list[BaseException] = []

    def run() -> None:
        try:
            results.append(call())
        except BaseException as error:
            errors.append(error)
        stacks.wake(id(results))

    stacks.spawn(run)
    stacks.sleep(id(results))
    if errors:
        raise errors.pop()
    return results[0]
