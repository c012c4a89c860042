"""What a file says of its shaders."""

import ast
import re
from collections.abc import Iterator, Sequence

from .nodes import last_name, text_of

IS_SHADER = re.compile(r"\bvoid\s+main\s*\(")
OTHER_STAGES = ("geometry_shader", "tess_control_shader", "tess_evaluation_shader")


def written_shaders(nodes: Sequence[ast.AST]) -> frozenset[str]:
    return frozenset(text for text in map(text_of, nodes) if IS_SHADER.search(text))


def other_stages(nodes: Sequence[ast.AST]) -> Iterator[int]:
    """Give the lines that ask for a stage that WebGL lacks."""
    for node in nodes:
        if isinstance(node, ast.Call) and last_name(node.func) == "compute_shader":
            yield node.lineno
        elif isinstance(node, ast.keyword) and node.arg in OTHER_STAGES:
            is_none = isinstance(node.value, ast.Constant) and node.value.value is None
            yield from [] if is_none else [node.lineno]
