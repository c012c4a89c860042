"""What a game wants of packages: the modules that it imports, beside the packages that it declares."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass

from packaging.utils import canonicalize_name

from bgc_pygbag.modules import REPLACED

from ..analysis import Reachability
from ..analysis.graph import ExternalImport
from ..analysis.imports import NEED_NUMPY
from ..project.catalog import ENGINE
from ..project.source import GameSource
from ..runtime import JAVASCRIPT_MODULES
from ..support.cache import digest
from ..target import pyodide_version
from . import distribution
from .needs import Need, Note, game_toml_needs, header_needs, project_needs

SUPPLIED = (ENGINE.name, "pygbag", "aio", "__EMSCRIPTEN__", *REPLACED)
"""A site gives a game these modules, though the runtime does not have them."""
BUILT_IN = {*sys.stdlib_module_names, *SUPPLIED, *JAVASCRIPT_MODULES, "pygame", "pyodide", "_pyodide", ""}
LEFT_OUT_OF_THE_LIBRARY = {"lzma", "sqlite3", "ssl"}
"""Pyodide has these modules of the standard library as packages."""
NEVER_INSTALLED = {"OpenGL"}
"""PyOpenGL is pure Python, but it needs a desktop's library. checks.py says so."""
WELL_KNOWN = {
    "pgzero": "pgzero",
    "pgzrun": "pgzero",
    "pygame_gui": "pygame-gui",
    "pygame_menu": "pygame-menu-ce",
    "pymunk": "pymunk",
    "pyscroll": "pyscroll",
    "pytmx": "pytmx",
    "yaml": "pyyaml",
}
"""The packages of these modules are tested with BGC. Any other name on PyPI might be a stranger's."""


@dataclass(frozen=True)
class Wants:
    """What a game declares and imports. Its modules are top-level ones that it and the runtime lack."""

    from_game_toml: list[Need]
    """The game gets all of these."""
    from_script_header: list[Need]
    """As in pygbag, the game gets all of these that are available."""
    from_project_files: list[Need]
    """Other tools read these files too, so the game gets only the packages that it imports."""
    imported: set[str]
    relied_on: set[str]
    """The imports that the game has no way to do without. Only these are fetched undeclared."""
    certain: set[str]
    """The imports that run as the game starts."""

    @property
    def declares_any(self) -> bool:
        return bool(self.from_game_toml or self.from_script_header or self.from_project_files)

    @property
    def may_need_nothing(self) -> bool:
        return not (self.declares_any or self.certain)

    def inputs_hash(self) -> str:
        """Give the hash that bgc.lock keeps. A change to how it is made would outdate every lock."""
        declared = (self.from_game_toml, self.from_script_header, self.from_project_files)
        needs = [[need.requirement for need in needs] for needs in declared]
        return digest(repr([*needs, sorted(self.imported), sorted(self.relied_on), pyodide_version()]))


def wants_of(source: GameSource, note: Note) -> Wants:
    game, uses = source.game, source.graph.external
    imported = _lacking(uses, Reachability.GUARDED)
    script = game.folder / game.entry
    own = {canonicalize_name(part.removesuffix(".py")) for path in source.facts for part in path.split("/")}
    header = [
        need for need in header_needs(script, source.facts[game.entry].header, note) if need.name not in own
    ]
    in_project = project_needs(game.folder, note, script.parent) if imported else []
    return Wants(
        game_toml_needs(game),
        [_by_package_name(need, _known_modules()) for need in header],
        [_by_package_name(need, imported) for need in in_project],
        imported,
        relied_on=_lacking(uses, Reachability.POSSIBLE),
        certain=_lacking(uses, Reachability.CERTAIN),
    )


def known_package(module: str) -> str | None:
    """Give the package that an import needs, where that takes no guess."""
    return WELL_KNOWN.get(module) or distribution.package_with(module)


def top_level(module: str) -> str:
    """Give the top-level module that this one is part of, or for pygame's array modules the one they need."""
    top, _, rest = module.partition(".")
    return "numpy" if top == "pygame" and rest in NEED_NUMPY else top


def _lacking(uses: Iterable[ExternalImport], least: Reachability) -> set[str]:
    return _not_built_in(use.module for use in uses if use.reachability >= least)


def _not_built_in(modules: Iterable[str]) -> set[str]:
    return set(map(top_level, modules)) - (BUILT_IN - LEFT_OUT_OF_THE_LIBRARY) - NEVER_INSTALLED


def _known_modules() -> list[str]:
    return [*WELL_KNOWN, *(name for entry in distribution.catalogue().values() for name in entry["imports"])]


def _by_package_name(need: Need, modules: Iterable[str]) -> Need:
    """Give the package for a need such as yaml or PIL: pygbag takes a module's name for its package's."""
    if need.name not in distribution.catalogue():
        for module in modules:
            if module.lower() == need.name and (name := known_package(module)) and name != need.name:
                return Need(name, name, need.origin)
    return need
