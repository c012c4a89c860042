"""Which script starts a game."""

import posixpath
import re
from collections.abc import Mapping
from pathlib import Path

from ..analysis import SourceFacts
from ..analysis.graph import imported_names
from ..support.errors import UserError, nearest
from ..support.files import CODE_ENDINGS
from .code import facts_of

CODE_FOLDERS = ("code", "src", "source", "scripts")
"""Such a folder holds a game's code, and the one above it often holds its pictures and sounds."""
USUAL_NAMES = ("main", "run", "start", "play", "game", "launcher", "app", "rungame", "maingame")
MAX_SCRIPT_BYTES = 16_000_000
_NEVER_THE_GAME = re.compile(r"\..*|setup|conftest|__init__|test_.*")


class AmbiguousEntry(UserError):
    """Several scripts could start the game, so its author must say which."""


def find_entry(folder: Path, given: str | None) -> str:
    """Give the script that game.toml has `given`, or else main.py, or else the one that is the program."""
    if given is not None:
        return _checked(folder, given)
    if (folder / "main.py").is_file():
        return "main.py"
    found = programs(folder) or [
        f"{inner.name}/{script}"
        for inner in sorted(folder.glob("*/"))
        if inner.name.lower() in CODE_FOLDERS
        for script in (["main.py"] if (inner / "main.py").is_file() else programs(inner))
    ]
    if len(found) == 1:
        return found[0]
    if not found:
        raise UserError(f"{folder} has no main.py. Add one, or name the first script as entry in game.toml.")
    # These may all be tools, for a game that they import and that can also be run by itself.
    imported = {path: it for script in found for path, it in own_modules(folder, script).items()}
    runnable = [path for path, it in imported.items() if path not in found and "__main__" in it.strings]
    found = [*(path for path in runnable if _letters(Path(path).stem) in USUAL_NAMES), *found]
    raise AmbiguousEntry(
        f"{folder} could start from any of these: {', '.join(found)}. "
        f'Say which in its game.toml, such as entry = "{found[0]}". '
        "If each is a game of its own, put a site.toml beside them, which may be empty."
    )


def _checked(folder: Path, given: str) -> str:
    entry = posixpath.normpath(given.replace("\\", "/"))
    place = folder / "game.toml"
    if re.match(r"\.\./|/|[A-Za-z]:", entry):
        raise UserError(
            f'{place}: entry "{given}" is outside this folder. Move game.toml to a folder above it.'
        )
    patterns = ("*.py", "[!.]*/*.py", "[!.]*/*/*.py")
    if not entry.endswith(CODE_ENDINGS) or _source(folder / entry) is None:
        scripts = [path.relative_to(folder).as_posix() for it in patterns for path in folder.glob(it)]
        raise UserError(f'{place}: entry "{given}" is not a script of this game. {nearest(entry, scripts)}')
    return entry


def all_programs(folder: Path, *, with_broken: bool = False) -> list[str]:
    """List the scripts at the top of a folder that open a window, and that no other of them loads.

    Little can be told of a script with a syntax error. `with_broken`, one that mentions pygame counts too.
    """
    paths = sorted(path for ending in CODE_ENDINGS for path in folder.glob(f"*{ending}"))
    scripts = [path.name for path in paths if not _NEVER_THE_GAME.fullmatch(path.stem)]
    loads = {script: own_modules(folder, script) for script in scripts}
    found = [
        script
        for script in scripts
        if _is_program(script, loads[script])
        or (with_broken and _is_broken_game(folder, script, loads[script]))
    ]
    return [
        script
        for script in found
        if not any(script in loads[other] and other not in loads[script] for other in found)
    ]


def _is_broken_game(folder: Path, script: str, modules: Mapping[str, SourceFacts]) -> bool:
    is_broken = script in modules and modules[script].syntax_fault
    return bool(is_broken) and b"pygame" in (_source(folder / script) or b"")


def programs(folder: Path) -> list[str]:
    """List the scripts at the top of a folder that may be the game: just one, where that is plain."""
    found = all_programs(folder) or all_programs(folder, with_broken=True)
    for names in ([_letters(folder.name)], USUAL_NAMES):
        if len(named := [script for script in found if _letters(Path(script).stem) in names]) == 1:
            return named
    return found


def own_modules(folder: Path, script: str) -> dict[str, SourceFacts]:
    """Analyse a script, and every file of the folder that it may import."""
    modules: dict[str, SourceFacts] = {}
    queue = [script]
    for path in queue:
        if path not in modules and (source := _source(folder / path)) is not None:
            modules |= facts_of({path: source})
            stems = [name.replace(".", "/") for name in imported_names(path, modules[path]) if name]
            queue += [stem + ending for stem in stems for ending in (".py", "/__init__.py")]
    return modules


def _is_program(script: str, modules: Mapping[str, SourceFacts]) -> bool:
    if script not in modules:
        return False
    has_window = any(module.opens_window for module in modules.values())
    return (modules[script].is_script and has_window) or modules[script].is_pygame_zero


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _source(path: Path) -> bytes | None:
    try:
        return path.read_bytes() if path.is_file() and path.stat().st_size <= MAX_SCRIPT_BYTES else None
    except OSError:
        return None
