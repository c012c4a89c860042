"""`new`: a small game to start from."""

import importlib.util
import keyword
import os
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from ..project.catalog import ENGINE, default_folder
from ..project.identity import ID_PATTERN, RESERVED_IDS, slug
from ..project.manifest import read_game
from ..support.errors import UserError
from ..support.files import rename_folder
from . import workflow

STARTER = Path(__file__).parents[1] / "starter" / "game"
MAX_ID_LENGTH = 40
_BUNDLED = ENGINE.parent / "bgc_games"
_FOLDERS_WITH_A_MEANING = "build", "conftest", "dist", "games", "node_modules", "test", "tests"
_IN_A_NEW_REPOSITORY = ".", "readme", "license", "licence"


def new_game(game_id: str, games: Path | None) -> None:
    _check_id(game_id)
    home = (games or _default_home()).resolve()
    folder = home / package_name(game_id)
    try:
        _check_room(game_id, folder)
        repository = _new_repository(home)
        _copy_starter(game_id, folder)
        advice = workflow.write(repository, home) if repository else ""
    except OSError as error:
        raise UserError(
            f"Nothing can be written in {home}: {error.strerror}. Give --games a writable folder."
        ) from error
    print("\n\n".join(filter(None, [_next_steps(game_id, folder, games), advice])))


def package_name(game_id: str) -> str:
    """Choose the folder's name. pytest and mypy import a game by it, so it must hide no other module."""
    name = game_id.replace("-", "_")
    if not name.isidentifier() or keyword.iskeyword(name) or _names_something_else(name):
        return f"game_{name}"
    return name


def _names_something_else(name: str) -> bool:
    return (
        name in _FOLDERS_WITH_A_MEANING
        or name in sys.stdlib_module_names
        or name in sys.modules
        or importlib.util.find_spec(name) is not None
    )


def _check_id(game_id: str) -> None:
    suggestion = slug(game_id)[:MAX_ID_LENGTH].rstrip("-") or "my-game"
    if suggestion in RESERVED_IDS:
        suggestion += "-game"
    if game_id in RESERVED_IDS:
        raise UserError(f'The site keeps the address "{game_id}" for itself. Try "{suggestion}".')
    if len(game_id) > MAX_ID_LENGTH or not ID_PATTERN.fullmatch(game_id):
        raise UserError(
            f"An id goes in the game's address, so it has up to {MAX_ID_LENGTH} small letters, digits and "
            f'single hyphens. Try "{suggestion}": the title, in game.toml, can be anything.'
        )


def _default_home() -> Path:
    """Give the folder for a new game, which is never inside the installation."""
    if (found := default_folder()) != _BUNDLED:
        return found
    return Path("games") if Path("games").is_dir() else Path()


def _check_room(game_id: str, folder: Path) -> None:
    home = folder.parent
    if (home / "main.py").is_file() or (home / "game.toml").is_file():
        raise UserError(f"{home} is a game, so it cannot hold another. Use --games with a folder outside it.")
    for main in sorted(home.glob("[!.]*/main.py")):
        if _id_of(main.parent) == game_id:
            raise UserError(f'{main.parent} already has the id "{game_id}". Choose another id.')
    if os.path.lexists(folder):
        raise UserError(f"{folder} is already there, and is left as it is. Choose another id.")


def _id_of(folder: Path) -> str | None:
    """Give a neighbour's id. One that is half written is no reason to refuse."""
    try:
        return read_game(folder).id
    except UserError:
        return None


def _new_repository(home: Path) -> Path | None:
    """Give the empty folder that the user starts in, if any. GitHub reads workflows only at the top."""
    start = Path.cwd() if home.is_relative_to(Path.cwd()) and _is_empty(Path.cwd()) else home
    is_top = (start / ".git").exists() or not any((above / ".git").exists() for above in start.parents)
    return start if is_top and _is_empty(start) else None


def _is_empty(folder: Path) -> bool:
    return all(
        path.name.lower().startswith(_IN_A_NEW_REPOSITORY) or (path / "pyvenv.cfg").is_file()
        for path in folder.glob("*")
    )


def _copy_starter(game_id: str, folder: Path) -> None:
    """Copy the starter game, so that it appears whole or not at all."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".new-", dir=folder.parent) as scratch:
        staged = Path(scratch, folder.name)
        staged.mkdir()
        for source in STARTER.glob("*.py"):
            shutil.copyfile(source, staged / source.name)
        title = " ".join(word.capitalize() for word in game_id.split("-"))
        text = (STARTER / "game.toml").read_text(encoding="utf-8")
        text = text.replace("{{id}}", game_id).replace("{{title}}", title)
        (staged / "game.toml").write_text(text, encoding="utf-8")
        rename_folder(staged, folder)


def _next_steps(game_id: str, folder: Path, games: Path | None) -> str:
    installed = _BUNDLED.is_dir()
    python = "python" if shutil.which("python") else "python3"
    bgc = "bgc" if installed else f"{python} build.py"
    where = f" --games {shlex.quote(str(games))}" if games else ""
    shown = folder.relative_to(Path.cwd()) if folder.is_relative_to(Path.cwd()) else folder
    # `build.py test` runs in the checkout, wherever it is called from.
    tests = shown if installed or Path.cwd() == ENGINE.parents[1] else folder
    steps = {
        "In a browser, as you edit:": f"{bgc} dev {game_id}{where}",
        "In a window:": f"{bgc} play {game_id}{where}",
        "The whole site:": f"{bgc} serve{where}",
        "Its tests:": f"{'python -m pytest' if installed else f'{bgc} test'} {shlex.quote(str(tests))}",
    }
    lines = [f"  {what:27} {command}" for what, command in steps.items()]
    return "\n".join([f"Wrote {shown}. Start with its rules.py.", "", *lines])
