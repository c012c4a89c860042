"""Finds the functions that call themselves through C, which a browser's stack has little room for."""

import ast
from collections.abc import Iterator, Sequence

from .nodes import last_name


def deep_functions(nodes: Sequence[ast.AST]) -> Iterator[int]:
    """Give the line of each. A function that plainly calls itself is not one, and needs no help."""
    constructors = {
        part: node.name
        for node in nodes
        if isinstance(node, ast.ClassDef)
        for part in node.body
        if isinstance(part, ast.FunctionDef) and part.name == "__init__"
    }
    for node in nodes:
        if isinstance(node, ast.FunctionDef) and _recurses_through_c(node, constructors.get(node)):
            yield node.lineno


def _recurses_through_c(function: ast.FunctionDef, own_class: str | None) -> bool:
    name = own_class or function.name
    parts = [part for statement in function.body for part in ast.walk(statement)]
    calls = [part for part in parts if isinstance(part, ast.Call)]
    is_mapped = any(last_name(call.func) == "map" and name in map(last_name, call.args) for call in calls)
    own_calls = {call for call in calls if last_name(call.func) == name}
    if not own_calls:
        return is_mapped
    is_cached = any("cache" in last_name(getattr(it, "func", it)) for it in function.decorator_list)
    lazy = (part for part in parts if isinstance(part, ast.GeneratorExp | ast.Lambda))
    return bool(own_class) or is_cached or any(not own_calls.isdisjoint(ast.walk(part)) for part in lazy)
