"""The packages and fonts that the studio offers, as nothing can be installed or cut in a browser."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from .. import fonts, toolchain
from ..fonts.catalogue import STYLES, SYSTEM_FONTS
from ..packages import Packages, resolve_packages
from ..project.manifest import read_game
from ..project.source import read_source
from ..support.cache import cache_root, digest
from ..support.console import step
from ..support.errors import UserError
from ..support.files import Files, replace_file
from ..toolchain import glsl

MODULES = ("numpy", "pgzero", "pytmx", "moderngl", "zengl")
ALPHABETS = (range(0xA0, 0x180), range(0x391, 0x3CA), range(0x400, 0x460))
"""Latin, Greek and Cyrillic."""
SYMBOLS = "–—‘’“”•…€←↑→↓■□▲▶▼◀●○★☆♠♣♥♦♪✓✗♔♕♖♗♘♙♚♛♜♝♞♟"  # noqa: RUF001


@dataclass(frozen=True)
class Shelf:
    """What a game in the studio can have besides pygame and the standard library."""

    packages: Mapping[str, Packages] = field(default_factory=dict)
    """What the import of each module needs."""
    fonts: Files = field(default_factory=dict)
    translator: Path | None = None
    licences: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()
    """What could not be had on this machine, and why."""


def _folder() -> Path:
    recipes = (path for it in (fonts, toolchain) for path in Path(it.__path__[0]).rglob("*.py"))
    return cache_root() / f"shelf-{digest(Path(__file__), *sorted(recipes))}"


def has_been_stocked() -> bool:
    """Say whether `stock_shelf` will be quick."""
    return (_folder() / "stocked").exists()


def stock_shelf() -> Shelf:
    """Fetch or compile all that this machine can. A studio is of use without the rest."""
    packages, notes = {}, []
    files: dict[str, bytes] = {}
    licences: dict[str, str] = {}
    translator = None
    for module in MODULES:
        try:
            found = _packages_for(module)
            if not found.provides(module):
                raise UserError(found.refused.get(module, ""))
            if module in ("moderngl", "zengl"):
                translator, licences = glsl.translator(), licences | glsl.licences()
            packages[module] = found
        except UserError as error:
            notes.append(f"It does not offer {module}. {error}")
    characters = {code for codes in (*ALPHABETS, map(ord, SYMBOLS)) for code in codes}
    try:
        with step("Preparing the studio's fonts"):
            for font, style in ((font, style) for font in SYSTEM_FONTS for style in STYLES):
                data, used = fonts.cached_cut(font, style, characters, [])
                files |= {fonts.file_name(font, style): data} if data else {}
                licences |= used
    except UserError as error:
        notes.append(f"It lacks stand-ins for some system fonts. {error}")
    replace_file(_folder() / "stocked", b"")
    return Shelf(packages, files, translator, licences, notes)


def _packages_for(module: str) -> Packages:
    """Resolve a game that only imports this module."""
    game = _folder() / f"uses-{module}"
    replace_file(game / "main.py", f"import {module}".encode())
    replace_file(game / "game.toml", f'dependencies = ["{module}"]'.encode())
    return resolve_packages(read_source(read_game(game)))
