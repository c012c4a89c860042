"""The free fonts, from npm.

Each package is fetched only when a game needs it, and is checked against its hash.
"""

import base64
import hashlib
import json
import re
import shutil
import tarfile
from collections.abc import Collection, Iterator
from pathlib import Path

from fontTools.ttLib import TTFont

from ..support.cache import cached_folder
from ..support.console import step
from ..support.errors import UserError
from ..support.tools import node, run_tool

PINS = json.loads(Path(__file__).with_name("pins.json").read_bytes())
"""Each npm package's version and hash."""
DEJAVU = {"dejavu": "DejaVuSans", "dejavu-mono": "DejaVuSansMono"}
_KEPT = re.compile(r"LICENSE|unicode\.json|.*-[47]00-(normal|italic)\.woff2|DejaVuSans(Mono)?(-\w+)?\.ttf")


def licence(family: str) -> tuple[str, str]:
    """Give the name and version of the family's package, and its licence."""
    package = _package(family)
    name = "DejaVu" if family in DEJAVU else family.replace("-", " ").title()
    text = (_folder(package) / "LICENSE").read_text(encoding="utf-8")
    return f"The font {name} {PINS[package]['version']}", text


def latin_face(family: str, *, bold: bool, italic: bool) -> TTFont | None:
    """Open the file with the family's Latin letters in this style, if it has that style."""
    path = _path(family, "latin", bold, italic)
    return TTFont(path, recalcTimestamp=False) if path.is_file() else None


def faces_with(family: str, characters: Collection[int], *, bold: bool, italic: bool) -> Iterator[TTFont]:
    """Open the files that may have some of these characters, in this style or the nearest."""
    for subset in [""] if family in DEJAVU else _subsets(family, characters):
        styles = ((bold, italic), (bold, False), (False, False))
        path = next(filter(Path.is_file, (_path(family, subset, *style) for style in styles)), None)
        if path:
            yield TTFont(path)


def _subsets(family: str, characters: Collection[int]) -> Iterator[str]:
    """Fontsource divides a family into files by ranges of characters, such as "U+0100-02BA,U+0304"."""
    for subset, ranges in json.loads((_folder(_package(family)) / "unicode.json").read_bytes()).items():
        spans = [part.strip().removeprefix("U+").split("-") for part in ranges.split(",")]
        if any(
            code in characters for span in spans for code in range(int(span[0], 16), int(span[-1], 16) + 1)
        ):
            yield subset.strip("[]")


def _package(family: str) -> str:
    return "dejavu-fonts-ttf" if family in DEJAVU else f"@fontsource/{family}"


def _path(family: str, subset: str, bold: bool, italic: bool) -> Path:
    folder = _folder(_package(family))
    if family in DEJAVU:
        return folder / f"{DEJAVU[family]}-{'Bold' * bold}{'Oblique' * italic}.ttf".replace("-.", ".")
    return folder / f"{family}-{subset}-{700 if bold else 400}-{'italic' if italic else 'normal'}.woff2"


def _folder(package: str) -> Path:
    version, integrity = PINS[package]["version"], PINS[package]["integrity"]

    def fetch(folder: Path) -> None:
        node()
        with step(f"Fetching the font {package} (once)"):
            run_tool(
                [shutil.which("npm") or "npm", "pack", "--silent", f"{package}@{version}"],
                cwd=folder,
                failure=f"npm could not fetch {package}. Check the network, then run this again.",
            )
        [archive] = folder.glob("*.tgz")
        if f"sha512-{base64.b64encode(hashlib.sha512(archive.read_bytes()).digest()).decode()}" != integrity:
            raise UserError(f"npm's {package} {version} is not the expected file. Check npm's registry.")
        with tarfile.open(archive) as tar:
            for member in tar:
                name = member.name.rpartition("/")[2]
                if _KEPT.fullmatch(name) and (file := tar.extractfile(member)):
                    (folder / name).write_bytes(file.read())
        archive.unlink()

    return cached_folder(f"font-{package.rpartition('/')[2]}-{version}", fetch)
