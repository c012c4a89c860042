"""All that guest.py needs to make a game's page in the browser, as files of the site."""

import gzip
import json
from dataclasses import asdict
from importlib import import_module
from importlib.metadata import distribution
from pathlib import Path

import bgc_build

from .. import fonts
from ..kinds import KINDS
from ..kinds.library import archive_of
from ..kinds.preview import Preview
from ..languages import Language
from ..languages.phrases import own_keys
from ..packages.serving import precompiled
from ..runtime import prepare_runtime
from ..runtime.library import SITE_PACKAGES
from ..site import pages
from ..site.draft import Draft
from ..site.game_page import MODULES
from ..support import scripts
from ..support.artwork import icon
from ..support.cache import cached_bytes, digest
from ..support.console import step
from ..support.files import names_and_contents, package_files, tar
from ..target import pyodide_version
from .shelf import Shelf

LIBRARIES = ("jinja2", "markupsafe", "webencodings")
"""Those of the builder's that run in the browser too. absent.py names the others."""
USUAL_FEATURES = ("images", "shaping", "sound", "text")
"""A waiting interpreter has these parts of pygame ready. It loads any other when a game calls it."""


class Kit:
    """Adds those files to a site."""

    def __init__(self, site: Draft, shelf: Shelf) -> None:
        self._site, self._shelf = site, shelf
        # The games' own runtime must not grow for the sake of the shelf.
        self._runtime = prepare_runtime(path for it in shelf.packages.values() for path in it.libraries)
        self._roles = {role: f"runtime/{file.name}" for role, file in self._runtime.files.items()}
        site.files |= {path: self._runtime.files[role].read_bytes() for role, path in self._roles.items()}
        site.licences |= {**shelf.licences, **{name: _licence(name) for name in LIBRARIES}}
        self._pages = dict(
            kind.script_and_styles(Preview(b"", (0, 0), steered=it)) for kind in KINDS for it in (False, True)
        )
        self._extras = {name: site.add_script(name) for name in ("courier", "opengl", "stats")}
        self._extras["icon"] = site.add_hashed("assets/icon.png", icon(192))
        if shelf.translator:
            self._extras["translator"] = site.add_hashed(
                "runtime/translator.wasm", shelf.translator.read_bytes()
            )
        self.languages = {tag: site.add_hashed(f"studio/{tag}.json", self._words(tag)) for tag in site.tags}
        self._add("settings", archive_of({"bgc_build/studio/kit.json": self._settings()}))
        self._add("builder", _builder())
        self.paths = [*self._roles.values(), *self._extras.values()]

    def page_data(self) -> dict[str, object]:
        """Tell the page what its frames may fetch, and which roles each of them starts with."""
        game = self._runtime.startup_roles(["asyncio"], USUAL_FEATURES)
        builder = self._runtime.startup_roles(["email", "zipfile", "urllib.request"], USUAL_FEATURES)
        roles = [*self._runtime.files, "runner", "engine", "builder", "settings"]
        return {
            "paths": [f"../{path}" for path in self.paths],
            "files": {role: self._download(role) for role in roles},
            "runtime": [self._download(role)["url"] for role in self._runtime.files],
            "startup": {"game": [*game, "runner", "engine"], "builder": [*builder, "builder", "settings"]},
            "packages": list(self._shelf.packages),
        }

    def _add(self, role: str, archive: bytes, path: str = "") -> str:
        self._roles[role] = self._site.add_hashed(f"runtime/{path or role}.tar.gz", archive)
        return role

    def _download(self, role: str) -> dict[str, object]:
        return {"url": f"../{self._roles[role]}", "size": len(self._site.files[self._roles[role]])}

    def _settings(self) -> bytes:
        libraries = {kind.page: kind.packed_library(minify=True) for kind in KINDS}
        for library in libraries.values():
            self._add(library.role, library.archive)
        for name, data in self._shelf.fonts.items():
            self._add(
                f"{name}-font", archive_of({f"{fonts.PACKAGE}/{name}": data}), f"fonts/{Path(name).stem}"
            )
        served = {it.pin.name: it for packages in self._shelf.packages.values() for it in packages.served}
        for name, each in served.items():
            self._add(f"{name}-package", each.archive.read_bytes(), f"packages/{name}")
            self._site.licences[str(each.pin)] = each.licence
        runtime = asdict(self._runtime) | {"files": list(self._runtime.files), "licences": {}}
        settings = {
            "runtime": runtime | {"_importable": sorted(runtime["_importable"])},
            "downloads": {role: self._download(role) for role in self._roles},
            "extras": self._extras,
            "libraries": {page: (it.role, sorted(it.imports)) for page, it in libraries.items()},
            "pages": {
                it: (scripts.script(it), pages.style(styles, {})) for it, styles in self._pages.items()
            },
            "shelf": {
                module: {"packages": [it.pin.name for it in each.served], "modules": sorted(each.modules)}
                for module, each in self._shelf.packages.items()
            },
            "packages": {
                name: {"libraries": it.libraries, "imports": it.imports, "features": it.features}
                for name, it in served.items()
            },
        }
        return json.dumps(settings).encode()

    def _words(self, tag: str) -> bytes:
        """Give a language. It has the phrases of the site's games too, so that their remixes keep them."""
        site, modules = self._site, "".join(map(scripts.script, MODULES))
        of_games = [site.language(tag, game) for game in site.games]
        messages = {key: text for it in of_games for key, text in it.messages.items()}
        language = Language(tag, messages, frozenset().union(*(it.game_keys for it in of_games)))
        by_kind = {kind.page: kind.language_data(language) for kind in KINDS}
        site.licences |= {name: text for _, licences in by_kind.values() for name, text in licences.items()}
        words = {
            "tag": tag,
            "messages": {
                key: language.messages[key] for key in own_keys()[".html"] if key in language.messages
            },
            "phrases": {entry: language.for_script(scripts.script(entry) + modules) for entry in self._pages},
            "kinds": {page: data for page, (data, _) in by_kind.items()},
        }
        return json.dumps(words, ensure_ascii=False).encode()


def _licence(name: str) -> str:
    package = distribution(name)
    texts = (path.read_text() for path in package.files or () if path.name.startswith("LICENSE"))
    return "".join(texts) or package.metadata["License"]


def _builder() -> bytes:
    """Pack the builder itself, compiled, with the pages' templates."""
    names = (bgc_build.__name__, "bgc_engine", "bgc_page", "bgc_pygbag", *LIBRARIES)
    files = {
        SITE_PACKAGES + path: data
        for name in names
        for path, data in package_files(Path(import_module(name).__path__[0])).items()
        if path.endswith((".py", ".html", "/pins.json", "/bindings.json")) and "/starter" not in path
    }

    def pack() -> bytes:
        with step("Preparing the studio (once)"):
            return gzip.compress(tar(precompiled(files)), mtime=0)

    return cached_bytes(f"studio-builder-{digest(pyodide_version(), *names_and_contents(files))}", pack)
