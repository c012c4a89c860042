"""A package as a site serves it: one archive of bytecode and data, which unpacks into site-packages."""

import email
import gzip
import json
import re
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ..analysis.features import features_of_files
from ..analysis.graph import imported_names
from ..project.code import facts_of
from ..project.source import GameSource
from ..runtime.library import SITE_PACKAGES
from ..support.cache import cached_folder, digest
from ..support.console import step
from ..support.files import Files, tar, write_files
from ..support.tools import node, run_tool
from ..target import pyodide_version, stock_pyodide
from . import distribution
from .installing import browser_libraries, for_the_browser
from .pins import Pin

PRECOMPILE = Path(__file__).with_name("precompile.mjs")
NUMPY_GUARD = Path(__file__).with_name("numpy_guard.py")
SHARED_LIBRARIES = "usr/lib/"
UNUSED = re.compile(
    r"""^(\.lock$|bin/|numpy/(distutils|random/_examples)/) | (^|/)(__pycache__|__pyinstaller)/
    | (^|/)tests/(?!_natype\.py$)  # numpy.testing imports that one.
    | \.(pyi|pxd|pyx|c|h|cpp|a)$ | \.dist-info/(?!METADATA$|entry_points\.txt$) | ^numpy/.*_tests\.""",
    re.VERBOSE,
)
LICENCE_FILE = re.compile(r"\.dist-info/(licenses/|LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)
# pygame_gui has 39 MB of these, and loads a pair of them only for that language.
LARGE_FONTS = {"ja": "NotoSansJP", "ko": "NotoSansKR", "zh": "NotoSansSC"}


@dataclass(frozen=True)
class Served:
    """What a site needs of one package."""

    pin: Pin
    archive: Path
    licence: str
    imports: list[str]
    libraries: list[str]
    """Where its compiled modules are in the browser."""
    features: list[str]
    """The optional parts of pygame that it uses."""


def served(pin: Pin, game: GameSource) -> Served:
    source = for_the_browser(pin)
    paths = {
        path.relative_to(source).as_posix(): path for path in sorted(source.rglob("*")) if path.is_file()
    }
    unused_fonts = tuple(
        f"pygame_gui/data/{font}"
        for language, font in LARGE_FONTS.items()
        if pin.name == "pygame-gui" and not _mentions(game, language)
    )
    kept = {
        name: path
        for name, path in paths.items()
        if not (UNUSED.search(name) or name.startswith(unused_fonts))
    }
    is_library = pin.source == "pyodide" and distribution.catalogue()[pin.name]["install_dir"] == "dynlib"
    home = SHARED_LIBRARIES if is_library else SITE_PACKAGES

    def pack(folder: Path) -> None:
        with step(f"Preparing {pin} (once)"):
            contents = {name: path.read_bytes() for name, path in kept.items()}
            if pin.name == "numpy":
                contents["numpy/_bgc_guard.py"] = NUMPY_GUARD.read_bytes()
                contents["numpy/__init__.py"] += b"\nfrom . import _bgc_guard\n"
            files = precompiled({home + name: data for name, data in contents.items()})
            (folder / "package.tar.gz").write_bytes(gzip.compress(tar(files), mtime=0))
            (folder / "uses.json").write_text(json.dumps(_uses(contents)), encoding="utf-8")

    key = digest(
        source.parent.name, Path(__file__), PRECOMPILE, NUMPY_GUARD, pyodide_version(), *unused_fonts
    )
    folder = cached_folder(f"served-{pin.name}-{key}", pack)
    libraries, uses = browser_libraries(pin), json.loads((folder / "uses.json").read_bytes())
    return Served(
        pin,
        folder / "package.tar.gz",
        _licence(pin, paths),
        uses["imports"],
        [f"/{home}{name}" for name, path in kept.items() if path in libraries],
        uses["features"],
    )


def _uses(files: Files) -> dict[str, list[str]]:
    """List what a package needs of the runtime."""
    facts = facts_of(files)
    imports = {name for path, each in facts.items() for name in imported_names(path, each)}
    features = features_of_files(files).union(*(each.features for each in facts.values()))
    return {"imports": sorted(imports), "features": sorted(features)}


def _mentions(game: GameSource, language: str) -> bool:
    """Say whether the game has the language's code in its code, its settings or the name of a file."""
    mention = re.compile(rf"""["']{language}["']""".encode())
    settings = (
        data for path, data in game.files.items() if path.endswith((".json", ".toml", ".yaml", ".yml"))
    )
    return (
        any(language in facts.strings for facts in game.facts.values())
        or any(f".{language}." in path for path in game.files)
        or any(map(mention.search, settings))
    )


def precompiled(files: Files) -> dict[str, bytes]:
    """Compile the modules with the browser's own Python. Bytecode is imported about four times as fast."""
    with tempfile.TemporaryDirectory() as scratch:
        write_files(files, Path(scratch))
        run_tool(
            [node(), PRECOMPILE, stock_pyodide(), scratch], failure="Pyodide could not compile a package."
        )
        paths = (path for path in Path(scratch).rglob("*") if path.is_file())
        return {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}


def _licence(pin: Pin, paths: dict[str, Path]) -> str:
    """Give what its metadata says of its licence, and then its licence files if it has any."""
    lines = []
    for path in (path for name, path in paths.items() if name.endswith(".dist-info/METADATA")):
        fields = email.message_from_string(path.read_text(encoding="utf-8", errors="replace"))
        classed = [
            it.rpartition(" :: ")[2] for it in fields.get_all("Classifier", []) if it.startswith("License")
        ]
        named = fields["License-Expression"] or ", ".join(classed) or fields["License"]
        authors = fields["Author"] or fields["Author-email"]
        lines += [f"{label}: {value}" for label, value in (("Licence", named), ("By", authors)) if value]
    if pin.source == "pyodide" and not distribution.is_on_pypi(pin.name):
        lines.append("Source and licence: https://github.com/pyodide/pyodide-recipes")
    else:
        lines.append(f"Source: the release {pin} on PyPI")
    texts = [
        path.read_text(encoding="utf-8", errors="replace")
        for name, path in paths.items()
        if LICENCE_FILE.search(name)
    ]
    return "\n\n".join(["\n".join(lines), *texts])
