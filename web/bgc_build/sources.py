"""Which files make up a game, and what they import."""

import ast
import os
from collections.abc import Iterator, Mapping
from pathlib import Path, PurePosixPath

from .catalog import ENGINE, GameInfo
from .errors import UserError

Files = Mapping[str, bytes]
"""Contents by path, with forward slashes."""

_BROWSER_HOST = "bgc_engine.hosts.browser"
_NEVER_PACKED = {"__pycache__", "node_modules"}
_NOT_PACKED_AT_THE_TOP = {"build", "dist", "tests", "game.toml"}


def game_files(game: GameInfo) -> dict[str, bytes]:
    """Everything but dot-files, virtual environments, tests and the output of builds."""
    files = {}
    for current, folders, names in os.walk(game.folder, followlinks=True):
        here = Path(current)
        skipped = _NEVER_PACKED | (_NOT_PACKED_AT_THE_TOP if here == game.folder else set())
        folders[:] = [
            name
            for name in folders
            if name[0] != "." and name not in skipped and not (here / name / "pyvenv.cfg").exists()
        ]
        for name in names:
            is_test = name.startswith("test_") and name.endswith(".py")
            if name[0] != "." and name not in skipped and not is_test:
                files[(here / name).relative_to(game.folder).as_posix()] = (here / name).read_bytes()
    return dict(sorted(files.items()))


def is_plain(game: GameInfo) -> bool:
    """Whether it is a game in pygbag's usual style: one whose code does not import the engine."""
    return not any(name.partition(".")[0] == ENGINE.name for name in imports(game_files(game)))


def parse(path: str, source: bytes) -> ast.Module:
    try:
        return ast.parse(source, path)
    except SyntaxError as error:
        raise UserError(f"{path}, line {error.lineno}: {error.msg}. Correct it and build again.") from error


def imports_of(path: str, source: bytes) -> Iterator[str]:
    """Every dotted name that a file may import. `from a import b` gives both `a` and `a.b`."""
    for node in ast.walk(parse(path, source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            package = PurePosixPath(path).parts[: -node.level] if node.level else ()
            module = [*package, *filter(None, [node.module])]
            yield ".".join(module)
            yield from (".".join([*module, alias.name]) for alias in node.names)


def imports(files: Files) -> set[str]:
    return {
        name for path, source in files.items() if path.endswith(".py") for name in imports_of(path, source)
    }


def engine_files(wanted: set[str]) -> dict[str, bytes]:
    """The engine's modules that the browser needs for a game with these imports, and no others."""
    files: dict[str, bytes] = {}
    queue = [_BROWSER_HOST, *wanted]
    for name in queue:
        stem = name.replace(".", "/")
        for path in (f"{stem}.py", f"{stem}/__init__.py"):
            if (
                stem.partition("/")[0] == ENGINE.name
                and path not in files
                and (ENGINE.parent / path).is_file()
            ):
                files[path] = (ENGINE.parent / path).read_bytes()
                queue += [name.rpartition(".")[0], *imports_of(path, files[path])]
    return dict(sorted(files.items()))
