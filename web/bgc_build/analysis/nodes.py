"""Small questions about a node of a syntax tree."""

import ast


def last_name(node: ast.AST) -> str:
    """Give "c" for `a.b.c` or for `c`, and an empty text for any other node."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def text_of(node: ast.AST | None) -> str:
    """Give the value of a string literal, and an empty text for any other node."""
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
