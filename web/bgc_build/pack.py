"""Packing a game with pygbag."""

import gzip
import io
import sys
import tarfile
import tempfile
from pathlib import Path

import pygbag
import python_minifier

from .cache import cached_folder, digest
from .errors import UserError
from .sources import Files
from .tools import run_tool

PYGBAG_SECONDS = 120
ARCHIVE = "game.tar.gz"


def pack(files: Files, *, minify: bool) -> bytes:
    """The .tar.gz that pygbag makes of `files`, compressed again without dates to be repeatable."""

    def fill(folder: Path) -> None:
        staged = {path: _minified(path, data) if minify else data for path, data in files.items()}
        (folder / ARCHIVE).write_bytes(_repeatable(_run_pygbag(staged), staged))

    recipe = Path(__file__), pygbag.VERSION, str(minify)
    key = digest(*recipe, *(part for item in files.items() for part in item))
    return (cached_folder(f"pack-{key}", fill) / ARCHIVE).read_bytes()


def _minified(path: str, data: bytes) -> bytes:
    if not path.endswith(".py"):
        return data
    # Hoisting literals makes the text shorter, but the gzipped archive longer.
    return python_minifier.minify(data, path, remove_literal_statements=True, hoist_literals=False).encode()


def _run_pygbag(files: Files) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        for path, data in files.items():
            (work / "game" / path).parent.mkdir(parents=True, exist_ok=True)
            (work / "game" / path).write_bytes(data)
        # Without local copies of these two, pygbag tries to download them for ever.
        (work / "page.tmpl").write_text("<!doctype html>")
        (work / "icon.png").touch()
        options = ["--build", "--no_opt", "--disable-sound-format-error"]
        local = ["--template", "page.tmpl", "--icon", "icon.png"]
        run_tool(
            [sys.executable, "-B", "-X", "utf8", "-m", "pygbag", *options, *local, "game"],
            cwd=work,
            timeout=PYGBAG_SECONDS,
            failure="pygbag could not pack the game.",
        )
        return (work / "game" / "build" / "web" / ARCHIVE).read_bytes()


def _repeatable(archive: bytes, expected: Files) -> bytes:
    packed = io.BytesIO()
    with (
        tarfile.open(fileobj=io.BytesIO(archive)) as source,
        gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as compressed,
        tarfile.open(fileobj=compressed, mode="w") as target,
    ):
        if lost := sorted(set(expected) - {name.removeprefix("assets/") for name in source.getnames()}):
            raise UserError(
                f"pygbag does not pack {lost[0]}. Rename it, or move it out of the game's folder."
            )
        for member in sorted(source, key=lambda member: member.name):
            target.addfile(member, source.extractfile(member))
    return packed.getvalue()
