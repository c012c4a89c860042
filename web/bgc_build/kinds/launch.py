"""Where a plain game's files lie in the browser, and how it is started there."""

import posixpath
from pathlib import Path

from bgc_pygbag.files import empty_folders
from bgc_pygbag.script import Launch

from ..project.entry import CODE_FOLDERS, is_pygame_zero
from ..project.imports import texts_of
from ..project.manifest import GameInfo
from ..support.files import Files, sources


def _reaches_outside(files: Files) -> bool:
    return any(path.startswith("../") for path in files)


def top_folder(game: GameInfo, files: Files) -> Path:
    """The author's folder that the `arranged` paths start from."""
    return game.folder.parent if _reaches_outside(files) else game.folder


def own_folder(game: GameInfo, files: Files) -> dict[str, str]:
    """Tell the page where the game's own folder is in the browser, so that saved files can follow it.

    `name` is given only where an earlier release may have had the folder under that name.
    """
    name = game.folder.name
    if _reaches_outside(files):
        return {"path": f"/game/{name}", "name": name}
    return {"path": "/game", "name": name if name.lower() in CODE_FOLDERS else ""}


def arranged(game: GameInfo, files: Files) -> Files:
    """A game that loads files from beside its folder is packed from the folder above."""
    if not _reaches_outside(files):
        return files

    def moved(path: str) -> str:
        return posixpath.normpath(f"{game.folder.name}/{path}")

    result = {moved(path): data for path, data in files.items() if path != empty_folders.LIST}
    if listing := files.get(empty_folders.LIST):
        result[empty_folders.LIST] = "\n".join(map(moved, listing.decode().split("\n"))).encode()
    return result


def launch_of(game: GameInfo, files: Files) -> Launch:
    """Its paths are those of the `arranged` files."""
    entry = f"{game.folder.name}/{game.entry}" if _reaches_outside(files) else game.entry
    return Launch(entry, _working_folder(entry, arranged(game, files)), is_pygame_zero(files[game.entry]))


def _working_folder(entry: str, files: Files) -> str:
    """The script's own folder, unless more of the code's paths make sense from the top."""
    folder = posixpath.dirname(entry)
    if not folder:
        return "."
    at_top = {path.split("/")[0] for path in files} - {""}
    inside = [path.removeprefix(f"{folder}/") for path in files if path.startswith(f"{folder}/")]
    beside_script = {"..", *(path.split("/")[0] for path in inside)}
    starts = [
        text.removeprefix("./").split("/")[0] for source in sources(files) for _, text in texts_of(source)
    ]
    from_top = sum(start in at_top for start in starts)
    return "." if from_top > sum(start in beside_script for start in starts) else folder
