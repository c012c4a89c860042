"""Where a game's files lie in the browser, and which folder is its working folder there."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ..analysis.paths import ANY, HERE
from .entry import CODE_FOLDERS
from .source import GameSource

TOP = "/game"
SYSTEM_FOLDERS = ("dev", "home", "lib", "proc", "tmp", "usr")
"""What else is at the root of the browser's file system."""


@dataclass(frozen=True)
class Layout:
    """The game's folder is /game. A `nested` one is /game/NAME, so that it can have neighbours."""

    folder_name: str
    nested: bool = False
    working_folder: str = "."
    """From the game's folder."""
    has_namesake: bool = False
    """Whether the game's folder holds another of the same name, as in src/src."""

    @property
    def folder(self) -> str:
        return f"{TOP}/{self.folder_name}" if self.nested else TOP

    def in_bundle(self, name: str) -> str:
        """Give the path from /game for a name from the game's folder."""
        return posixpath.relpath(f"{self.folder}/{name}", TOP)

    def name_of(self, path: str) -> str | None:
        """Give the name from the game's folder for an absolute path in the browser, if it has one."""
        path = posixpath.normpath(path)
        name = posixpath.relpath(path, self.folder)
        if path.split("/")[1] in SYSTEM_FOLDERS or name.startswith("../.."):
            return None
        return posixpath.normpath(name.removeprefix(f"../{self.folder_name}/"))

    def on_disk(self, path: str, game_folder: Path) -> Path:
        """Give the author's file for an absolute path below /game."""
        return (game_folder.parent if self.nested else game_folder) / path.removeprefix(f"{TOP}/")

    def page_data(self) -> dict[str, str]:
        """Tell the page where the game's folder is, so that saved files can follow it.

        `name` is given only where an earlier release may have had the folder under that name.
        """
        may_have_been_nested = self.nested or (
            self.folder_name.lower() in CODE_FOLDERS and not self.has_namesake
        )
        return {"path": self.folder, "name": self.folder_name if may_have_been_nested else ""}


def working_folders(source: GameSource) -> list[str]:
    """List the folders from which the author may run the game, the most usual first."""
    return list(dict.fromkeys([posixpath.dirname(source.game.entry) or ".", ".", ".."]))


def layout_of(source: GameSource, working_folder: str = "", *, nested: bool = False) -> Layout:
    """Lay a game out as its code needs. The trial run may have shown the `working_folder`, or to nest it."""
    game = source.game
    folder = game.working_folder or working_folder or _likeliest_working_folder(source)
    reaches_outside = any(name.startswith("..") for name in (folder, *source.files, *source.empty_folders))
    comes_back = any(path.startswith(f"../{game.folder.name}/") for path in _paths(source))
    has_namesake = any(
        f"{name}/".startswith(f"{game.folder.name}/") for name in (*source.files, *source.empty_folders)
    )
    return Layout(game.folder.name, nested or reaches_outside or comes_back, folder, has_namesake)


def _paths(source: GameSource) -> Iterator[str]:
    for facts in source.facts.values():
        yield from (path.removeprefix(f"{HERE}/").removeprefix(f"{ANY}/") for path in facts.paths)


def _likeliest_working_folder(source: GameSource) -> str:
    """Give the script's own folder, unless more of the code's paths make sense from another."""
    own = source.game.folder.name
    # With the folder above as the root, no path needs "..".
    published = {posixpath.normpath(f"/{own}/{name}") for name in (*source.files, *source.empty_folders)}
    known = {
        "/".join(path.split("/")[:count]) for path in published for count in range(2, path.count("/") + 2)
    }
    patterns = [path for facts in source.facts.values() for path in facts.paths]

    def makes_sense(pattern: str, folder: str) -> bool:
        parts = pattern.split("/")
        if parts[0] == "..":
            return folder != ".." and posixpath.normpath("/".join(["", own, folder, *parts[:2]])) in known
        # The folder's own name is often a word in the code, so a path through it must lead further.
        start = parts[:2] if folder == ".." and parts[0] == own else parts[:1]
        path = posixpath.normpath("/".join(["", own, folder, *start]))
        return path in known and path != f"/{own}"

    return max(working_folders(source), key=lambda folder: sum(makes_sense(it, folder) for it in patterns))
