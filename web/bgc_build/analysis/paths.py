"""The paths that some code may build, as patterns in which `*` stands for what only running it can tell.

"art\\\\hero.png"                            art/hero.png
os.path.join("..", "art", f"{name}.png")   ../art/*.png
base / "levels" / ("%d.txt" % number)      */levels/*.txt
Path(__file__).parent.parent / "art"       <here>/../art
os.listdir("music")                        music/*
"""

import ast
import itertools
import posixpath
import re
from collections.abc import Iterable, Iterator

from .calls import font_request, text_file_read
from .facts import FontRequest, SourceFacts
from .nodes import last_name, text_of

HERE = "<here>"
"""At the start of a pattern, the folder of the file that has the code."""
ANY = "*"
MAX_PATH_LENGTH = 260

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|%(\(\w+\))?[-0-9.]*[sdi]")
_JOINS = ("join", "Path", "PurePath")
_KEEPS_PATH = ("abspath", "realpath", "normpath", "str", "fspath")
_LISTS_FOLDER = ("listdir", "scandir", "walk", "iterdir")
_GLOBS = ("glob", "iglob", "rglob")


def path_facts(tree: ast.Module) -> SourceFacts:
    """Give the facts that need the values of texts: the paths, the folders listed and the fonts named."""
    reader = _PathReader()
    reader.visit(tree)
    return SourceFacts(
        paths=frozenset(filter(None, map(_normalized, reader.found))),
        listed_folders=frozenset(_normalized(folder) or ANY for folder in reader.listed),
        text_files=frozenset(filter(None, map(_normalized, reader.text_files))),
        font_requests=frozenset(reader.font_requests),
    )


def pattern_of_text(text: str) -> str:
    """Give the pattern for a string that may be a template, or an empty text if it cannot be a path."""
    return _normalized(_with_wildcards(text))


def _with_wildcards(text: str) -> str:
    return _PLACEHOLDER.sub(ANY, text.replace("\\", "/"))


def _normalized(pattern: str) -> str:
    if len(pattern) > MAX_PATH_LENGTH or "\n" in pattern or not any(map(str.isalnum, pattern)):
        return ""
    pattern = re.sub(r"\*+", ANY, pattern)
    base, _, rest = pattern.partition("/")
    # An unknown folder must not cancel a ".." that follows it.
    if base in (HERE, ANY) and rest:
        return f"{base}/{posixpath.normpath(rest.lstrip('/'))}"
    return posixpath.normpath(pattern)


def _joined(parts: Iterable[str]) -> str:
    return "/".join(parts)


class _PathReader(ast.NodeVisitor):
    """Works out each expression that builds a text, with the latest value of each variable in it."""

    def __init__(self) -> None:
        self.found: set[str] = set()
        self.listed: set[str] = set()
        self.text_files: set[str] = set()
        self.font_requests: set[FontRequest] = set()
        self._variables = {"__file__": f"{HERE}/file"}

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self._record(node.value)
        for target in node.targets:
            if name := last_name(target):
                self._variables[name] = value if len(value) <= MAX_PATH_LENGTH else ANY

    def visit_arg(self, node: ast.arg) -> None:
        self._variables.pop(node.arg, None)

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.expr):
            self._record(node)
        else:
            super().visit(node)

    def _record(self, node: ast.expr) -> str:
        pattern = self._pattern(node)
        self.found.add(pattern)
        return pattern

    def _list(self, pattern: str) -> None:
        self.found.add(pattern)
        folder, _, files = pattern.rpartition("/")
        if not files.strip("*."):
            self.listed.add(folder)

    def _patterns(self, nodes: Iterable[ast.expr]) -> Iterator[str]:
        return map(self._pattern, nodes)

    def _pattern(self, node: ast.expr) -> str:
        match node:
            case ast.Constant(str(text)):
                return _with_wildcards(text)
            case ast.Name(name, ast.Store()):
                self._variables.pop(name, None)
                return ANY
            case ast.Name(name) | ast.Attribute(ast.Name("self"), name):
                return self._variables.get(name, ANY)
            case ast.JoinedStr(values):
                return "".join(self._patterns(values))
            case ast.FormattedValue(value):
                return self._pattern(value)
            case ast.BinOp(left, ast.Add(), right):
                return self._pattern(left) + self._pattern(right)
            case ast.BinOp(left, ast.Div(), right):
                return _joined(self._patterns([left, right]))
            case ast.BinOp(left, ast.Mod(), right):
                self._record(right)
                return self._pattern(left)
            case ast.Attribute(value, "parent"):
                return f"{self._pattern(value)}/.."
            case ast.Subscript(ast.Attribute(value, "parents"), ast.Constant(int(index))) if index < 9:
                return self._pattern(value) + "/.." * (index + 1)
            case ast.Call():
                return self._call(node)
        self.generic_visit(node)
        return ANY

    def _call(self, node: ast.Call) -> str:
        if request := font_request(node, self._pattern):
            self.font_requests.add(request)
        if path := text_file_read(node, self._pattern):
            self.text_files.add(path)
        for keyword in node.keywords:
            self._record(keyword.value)
        name, arguments = last_name(node.func), list(self._patterns(node.args))
        owner = self._pattern(node.func.value) if isinstance(node.func, ast.Attribute) else ANY
        if arguments and name in _JOINS and owner == ANY:
            return _joined(arguments)
        if arguments and name in (*_KEEPS_PATH, "dirname"):
            return arguments[0] + ("/.." if name == "dirname" else "")
        if name in ("resolve", "absolute", "joinpath"):
            return _joined([owner, *arguments])
        self.found.update(arguments)
        if name == "format":
            return owner
        self.found.add(owner)
        if name in _LISTS_FOLDER:
            self._list(_joined([next(iter(arguments), owner), ANY]))
        elif name in _GLOBS:
            self._list(_joined([*([] if owner == ANY else [owner]), *arguments[:1]]))
        # A game's own loader often takes a path in parts, as in load("art", "hero.png").
        texts = list(itertools.takewhile(bool, map(text_of, node.args)))
        if len(texts) > 1:
            self.found.add(_with_wildcards(_joined(texts)))
        return ANY
