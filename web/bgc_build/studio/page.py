"""Adds the studio to a site: its page, and all that the page fetches."""

import functools
import json
import re
from collections.abc import Sequence
from pathlib import Path

from ..bundle import BuiltGame
from ..languages import Language
from ..project.catalog import ENGINE
from ..site.archive import zipped
from ..site.draft import Draft
from ..support import scripts
from ..support.errors import UserError
from ..support.files import package_files
from ..support.tools import node_modules
from .kit import Kit
from .pygame_names import pygame_names
from .remix import MAX_BYTES, MAX_FILES, remix_files
from .shelf import Shelf

HERE = Path(__file__).parent
SHADER_STARTER = "shader"
RARE_FONT = re.compile(r"runtime/fonts/(?!arial[.-]|comicsansms|couriernew|timesnewroman)")
"""Such a font is kept for offline use only once a game has used it."""


@functools.cache
def _script(name: str) -> str:
    entries = [scripts.PAGE / "js/studio" / each for each in ("studio.js", "frames/frame.js")]
    folder = scripts.bundle("studio", {"iife": entries}, node_modules(HERE / "node"))
    return (folder / name).read_text(encoding="utf-8")


def _editor_licences() -> dict[str, str]:
    modules, licences = node_modules(HERE / "node"), {}
    for manifest in sorted([*modules.glob("*/package.json"), *modules.glob("@*/*/package.json")]):
        package = json.loads(manifest.read_bytes())
        texts = (path.read_text(encoding="utf-8") for path in sorted(manifest.parent.glob("LICENSE*")))
        licences[f"{package['name']} {package['version']}"] = "".join(texts) or package["license"]
    return licences


def _starters(shelf: Shelf) -> dict[str, dict[str, str]]:
    return {
        folder.name: {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.*"))}
        for folder in sorted((HERE / "starters").iterdir())
        if folder.name != SHADER_STARTER or "moderngl" in shelf.packages
    }


def add_studio(site: Draft, games: Sequence[BuiltGame], shelf: Shelf) -> None:
    if clash := next((game for game in site.games if game.id == "studio"), None):
        raise UserError(
            f'{clash.place} has the id "studio", which is the studio\'s address. Turn one of them off.'
        )
    editor, frame = _script("studio.js"), _script("frame.js")
    script = site.add_hashed("studio/studio.js", editor.encode())
    kit = Kit(site, shelf)
    site.licences |= _editor_licences()
    desktop = package_files(ENGINE) | {"__main__.py": (HERE / "launcher.py").read_bytes()}
    own = {
        name: site.add_hashed(f"studio/{name}{suffix}", data)
        for name, suffix, data in (
            ("frame", ".js", frame.encode()),
            ("names", ".json", pygame_names()),
            ("desktop", ".zip", zipped(desktop)),
            ("notices", ".txt", site.licence_texts()),
        )
    }
    for built in games:
        if files := remix_files(built):
            site.remixes[built.game.id] = site.add_hashed(f"{built.game.id}/source.zip", zipped(files))
    site.studio_files = {
        "kept": [script, *own.values(), *(path for path in kit.paths if not RARE_FONT.match(path))],
        "others": [*site.remixes.values(), *kit.languages.values(), *filter(RARE_FONT.match, kit.paths)],
    }

    def context(language: Language) -> dict[str, object]:
        remixes = {
            game.id: [f"../{site.remixes[game.id]}", site.language(language.tag, game).text(game.title)]
            for game in site.games
            if game.id in site.remixes
        }
        data = {
            **{name: f"../{path}" for name, path in own.items()},
            **kit.page_data(),
            "language": f"../{kit.languages[language.tag]}",
            "remixes": remixes,
            "starters": _starters(shelf),
            "limits": {"bytes": MAX_BYTES, "files": MAX_FILES},
        }
        return {"data": data, "editor_script": script}

    site.add_page("studio/index.html", "studio", context, styles=("studio",), other_scripts=editor + frame)
