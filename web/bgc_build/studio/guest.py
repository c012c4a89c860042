"""Runs in one of the studio's frames: builds a project by the builder's own steps, but for the trial run."""

import gzip
import importlib
import json
import os
import re
import shutil
from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from bgc_engine.palette import PALETTE
from bgc_pygbag.tracebacks import describe

from .. import fonts
from ..analysis import compacted
from ..checks import check_code, check_secrets
from ..kinds import kind_of
from ..kinds.preview import Preview
from ..languages import Language
from ..packages import Packages
from ..packages.wants import top_level
from ..project.layout import TOP
from ..project.manifest import read_game
from ..project.source import GameSource, read_source
from ..runtime import Runtime
from ..runtime.library import SITE_PACKAGES
from ..site.page_data import game_data
from ..site.templates import environment, translating
from ..support.cache import digest
from ..support.errors import UserError
from ..support.files import tar, write_files
from ..support.findings import Finding
from ..support.scripts import PAGE

KIT: dict[str, Any] = json.loads(Path(__file__).with_name("kit.json").read_bytes())
"""kit.py has written this."""
RUNTIME = Runtime(**KIT["runtime"])
TEMPLATES = environment(jinja2.FileSystemLoader(PAGE / "templates"))
PROJECTS = Path("/tmp/projects")
PLACE = re.compile(r"(?P<file>[^\n]+?), line (?P<line>\d+): ")
CONVERTED = (".flac", ".mid", ".midi", ".opus", ".tif", ".tiff", ".webp")
"""Only a full build can convert these for the browser's pygame."""


@dataclass(frozen=True)
class Request:
    """What js/studio/frames/builder.js asks for."""

    name: str
    opened: list[str]
    """The files to publish, whether or not the code seems to use them."""
    words: dict[str, Any]
    """A language, as kit.py has written it."""
    remarks: dict[str, str]
    """What to say, in that language, of a "package", a "format" or a "font" that the studio lacks."""
    for_release: bool = False
    size: list[int] | None = None
    """That of the game's window, if it has been run."""


class Build:
    """One build of a project. Its frame installs `downloads_to_import` before it calls `finish`."""

    def __init__(self, request: str, files: Any) -> None:
        self.request = Request(**json.loads(request))
        self.folder = PROJECTS / (re.sub(r"[/\0]|^\.", "_", self.request.name) or "game")
        self.findings: list[Finding] = []
        self.source: GameSource | None = None
        self.packages: list[str] = []
        _replace_folder(PROJECTS, {f"{self.folder.name}/{name}": data.to_bytes() for name, data in files})
        try:
            self._check(read_source(read_game(self.folder), self.request.opened))
        except UserError as error:
            self.findings.append(Finding("", str(error), is_error=True))

    def _check(self, source: GameSource) -> None:
        imported = {top_level(use.module) for use in source.graph.external}
        imported |= {"pgzero"} if source.facts[source.game.entry].is_pygame_zero else set()
        wanted = [it for module, it in KIT["shelf"].items() if module in imported]
        self.packages = sorted({name for it in wanted for name in it["packages"]})
        modules = {name for it in wanted for name in it["modules"]}
        refused = dict.fromkeys(imported, self.request.remarks["package"])
        self.findings += check_code(source, Packages((), modules, refused), RUNTIME)
        self.findings += check_secrets(source) if self.request.for_release else []
        for name in (name for name in source.files if name.lower().endswith(CONVERTED)):
            self._note(f"{name}: {self.request.remarks['format']}")
        for name, reason in source.left_out.items() if self.request.for_release else ():
            self._note(f"{name} is left out, {reason}.")
        if not any(finding.is_error for finding in self.findings):
            self.source = source

    def _note(self, text: str) -> None:
        self.findings.append(Finding("", text))

    def downloads_to_import(self) -> str:
        """List the packages that this interpreter needs, as a game of some kinds is imported to be built."""
        names = self.packages if self.source and kind_of(self.source).needs_trial else []
        return json.dumps(
            [
                [KIT["downloads"][f"{name}-package"]["url"], KIT["packages"][name]["libraries"]]
                for name in names
            ]
        )

    def finish(self) -> tuple[str, dict[str, bytes]]:
        """Give the outcome as JSON, and the game's own files by their paths in a site."""
        outcome, files = self._page(self.source) if self.source else ({}, {})
        return json.dumps({**outcome, "findings": list(map(self._placed, self.findings))}), files

    def _placed(self, finding: Finding) -> dict[str, object]:
        text = finding.text.replace(f"{self.folder}/", "").replace(str(self.folder), self.request.name)
        place = PLACE.match(text)
        where = {"file": place["file"], "line": int(place["line"])} if place else {}
        return {"text": text, "isError": finding.is_error, **where}

    def _page(self, source: GameSource) -> tuple[dict[str, object], dict[str, bytes]]:
        kind, words = kind_of(source), self.request.words
        layout, language_data = kind.layout(source), words["kinds"][kind.page]
        bundle = {
            layout.in_bundle(name): compacted(data) if name in source.facts else data
            for name, data in source.files.items()
        }
        _replace_folder(Path(TOP), bundle if kind.needs_trial else {})
        outcome: dict[str, object] = {"folder": layout.folder, "hasRun": kind.needs_trial}
        try:
            preview = kind.preview_in_studio(source, layout, language_data)
        except BaseException as error:
            return outcome | {"traceback": describe(error)}, {}
        for note in preview.notes:
            self._note(note)
        size = self.request.size if self.request.size and not kind.needs_trial else preview.size
        game = replace(source.game, size=(size[0], size[1]))
        files: dict[str, bytes] = {}

        def add(name: str, contents: Mapping[str, bytes]) -> dict[str, object]:
            data = gzip.compress(tar(contents), 6 if self.request.for_release else 0, mtime=0)
            files[path := f"{game.id}/{name}.{digest(data)}.tar.gz"] = data
            return {"url": f"../{path}", "size": len(data)}

        library, library_imports = KIT["libraries"][kind.page]
        packages = [KIT["packages"][name] for name in self.packages]
        roles = RUNTIME.startup_roles(
            source.imports.union(library_imports, *(it["imports"] for it in packages)),
            source.features.union(*(it["features"] for it in packages)),
        )
        stand_ins = {} if kind.needs_trial else self._stand_ins(source)
        roles += [library, *(f"{name}-package" for name in self.packages)]
        roles += [f"{Path(name).name}-font" for name in stand_ins if name.endswith(".ttf")]
        downloads = {role: KIT["downloads"][role] for role in roles}
        if index := {
            f"{SITE_PACKAGES}{name}": it for name, it in stand_ins.items() if name.endswith(".json")
        }:
            downloads["fonts"] = add("fonts", index)
        runtime = {
            "files": downloads,
            "startup": list(downloads),
            "libraries": [path for it in packages for path in it["libraries"]],
            "bundle": add("game", {f"assets/{name}": data for name, data in bundle.items()}),
        }
        data = game_data(game, preview) | language_data | _modules(preview) | {"runtime": runtime}
        if not self.request.for_release:
            # Beside the editor, a game never waits for the runtime, and the studio gives it its QUIT.
            data["maySave"] = False
        entry, _ = kind.script_and_styles(preview)
        context = {"game": game, "preview": preview, "data": data, **_surroundings(game.title, entry, words)}
        html = TEMPLATES.get_template(f"{kind.page}.html").render(context, poster=f"{game.id}/poster.png")
        return outcome | {"id": game.id, "html": html, "icon": f"../{KIT['extras']['icon']}"}, files

    def _stand_ins(self, source: GameSource) -> Mapping[str, bytes]:
        """Choose the game's fonts. Their files are the shelf's, so only their names and the index count."""

        def find(
            font: Any, style: fonts.Style, _: Collection[int], cjk: list[str]
        ) -> tuple[bytes, dict[str, str]]:
            if cjk and style == (False, False):
                self._note(self.request.remarks["font"])
            return b"shelf" if f"{fonts.file_name(font, style)}-font" in KIT["downloads"] else b"", {}

        if not any(role.endswith(".ttf-font") for role in KIT["downloads"]):
            return {}
        chosen = fonts.stand_ins(source, find)
        for note in chosen.notes:
            self._note(note)
        return chosen.files


def _replace_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    os.chdir("/")
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    write_files(files, folder)
    importlib.invalidate_caches()


def _modules(preview: Preview) -> dict[str, object]:
    urls = {name: f"../{path}" for name, path in KIT["extras"].items()}
    data: dict[str, object] = {"stats": urls["stats"], "courier": urls["courier"], "hasNoWorker": True}
    if preview.shaders:
        needed = preview.shaders.needs_translator
        translator = urls.get("translator", "") if needed else ""
        data["opengl"] = {"module": urls["opengl"], "translator": translator, "needsTranslator": needed}
    return data


def _surroundings(title: str, entry: str, words: dict[str, Any]) -> dict[str, object]:
    """Give the rest of a page's context.

    The site is the author's, so it has nothing of the studio's owner.
    """
    script, style = KIT["pages"][entry]
    return {
        **translating(Language(words["tag"], words["messages"])),
        **dict.fromkeys(("chooser", "head", "canonical", "share_picture"), ""),
        "root": "../",
        "language": words["tag"],
        "phrases": words["phrases"][entry],
        "script": Markup(script),
        "style": Markup(style),
        "icons": dict.fromkeys(("small", "medium"), KIT["extras"]["icon"]),
        "theme_colour": PALETTE["n"],
        "site": {
            **dict.fromkeys(("tagline", "footer", "logo", "url"), ""),
            "title": title,
            "credit": True,
            "is_arcade": False,
            "has_pages": False,
        },
    }


def warm_up() -> None:
    """Compile the templates, so that the first Run need not."""
    for name in ("base", "game", "plain", "sound"):
        TEMPLATES.get_template(f"{name}.html")
