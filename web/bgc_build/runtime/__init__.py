"""The runtime that all games share: Pyodide, its library and pygame-ce, as a few files for a site."""

import json
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from ..support.cache import cached_folder, digest
from ..target import stock_pyodide
from ..toolchain.pygame import pygame_wheel
from ..toolchain.pygame.extras import EXTRAS
from .assemble import MANIFEST, assemble
from .interpreter import cpp_imports
from .library import FONT, ROLES
from .split.uses import PLAIN, TEXT

__all__ = ["Runtime", "prepare_runtime"]

UNPROFILED_PYTHON = re.compile(r"python-\d+-wasm")
# The largest first, as browsers start downloads in order.
ALWAYS_NEEDED = ("python-wasm", "boot", "core", "pygame-wasm")
JAVASCRIPT_MODULES = ("js", "pyodide_js")


@dataclass(frozen=True)
class Runtime:
    """The files that a site serves for its games to run on, and what a game can import from them.

    A file is known by its role, such as "boot" or "core".
    """

    files: Mapping[str, Path]
    """Each role's file. Its name carries a hash of its content."""
    licences: Mapping[str, Path]
    """The licence text of each component, by its name and version."""
    pieces: Collection[str]
    """The roles of what was split off the interpreter and pygame, such as "pygame-text-wasm"."""
    _later: Mapping[str, list[str]] = field(repr=False)
    _module_roles: Mapping[str, str] = field(repr=False)
    _importable: Collection[str] = field(repr=False)

    def startup_roles(
        self, imports: Collection[str], features: Collection[str] = (), taken: Collection[str] | None = None
    ) -> list[str]:
        """List the roles to fetch before a game starts that imports these modules.

        `features` are the parts of pygame that it uses, by the names in analysis/features.py. `taken` are
        the roles that a trial run saw it ask for before its first frame or as it quit, if one has.
        """
        needed = {self._module_roles.get(name) for module in imports for name in _with_parents(module)}
        needed.add("core")
        # A part's modules import from the parts before it.
        parts = ROLES[1 : 1 + max(ROLES.index(role) for role in needed if role in ROLES)]
        uses = {*features, PLAIN} if parts else features
        pieces = [role for role in self.pieces if role.split("-")[1] in uses]
        if taken is None and "rest" in parts:
            # Its modules, and packages that import them, would soon wait for these one after another.
            pieces += filter(UNPROFILED_PYTHON.fullmatch, self.pieces)
        extras = [extra.role for extra in EXTRAS if extra.role in self.files and extra.name in features]
        font = [FONT] if TEXT in uses or needed & {FONT, "rest"} else []
        return list(dict.fromkeys([*ALWAYS_NEEDED, *parts, *font, *pieces, *extras, *sorted(taken or ())]))

    def later_roles(self, startup: Collection[str]) -> list[str]:
        """List the roles that a game which starts with these fetches after its first frame, in order."""
        return [role for first in startup for role in self._later.get(first, ()) if role not in startup]

    def provides(self, module: str) -> bool:
        """Say whether importing this dotted name succeeds in the browser."""
        return module in self._importable or module.partition(".")[0] in JAVASCRIPT_MODULES


def prepare_runtime(libraries: Iterable[Path] = ()) -> Runtime:
    """Make the runtime for the wheel that BGC_PYGAME chooses, or take it from the cache.

    `libraries` are the compiled modules of games' packages, which the interpreter must be able to link.
    """
    linked = b" ".join(sorted({name for path in libraries for name in cpp_imports(path.read_bytes())}))
    wheel = pygame_wheel()
    here = Path(__file__).parent
    recipe = [
        path
        for pattern in ("*.py", "guest/*.py", "js/*js", "notices/*", "patches/*.py", "split/*.*")
        for path in sorted(here.glob(pattern))
    ]
    # The npm folder's name stands for the versions of Pyodide and esbuild.
    name = f"runtime-{digest(wheel, stock_pyodide().parents[1].name, linked, *recipe)}"
    folder = cached_folder(name, lambda folder: assemble(folder, wheel, linked))
    manifest = json.loads((folder / MANIFEST).read_bytes())
    return Runtime(
        {role: folder / name for role, name in manifest["files"].items()},
        {component: folder / name for component, name in manifest["licences"].items()},
        [role for roles in manifest["pieces"].values() for role in roles],
        manifest["later"],
        manifest["module_roles"],
        frozenset(manifest["importable"]),
    )


def _with_parents(module: str) -> list[str]:
    names = module.split(".")
    return [".".join(names[: count + 1]) for count in range(len(names))]
