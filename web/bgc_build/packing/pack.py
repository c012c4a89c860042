"""Packing a game with pygbag."""

import gzip
import io
import sys
import tarfile
import tempfile
from importlib.metadata import version
from pathlib import Path

import zopfli.gzip

from ..support.cache import cache_root, cached_bytes, digest
from ..support.disk import explaining_disk_errors
from ..support.errors import UserError
from ..support.files import Files, names_and_contents, tar, write_files
from ..support.tools import run_tool

ARCHIVE = "game.tar.gz"
PREFIX = "assets/"
MAX_ZOPFLI_BYTES = 500_000
"""Zopfli saves 3% over gzip, and takes some seconds for each megabyte."""
SCRIPT = Path(__file__).with_name("run_pygbag.py")


def pack(files: Files, *, for_release: bool) -> bytes:
    """Give the .tar.gz that pygbag makes of `files`, in order and without dates, so that builds repeat.

    One that is `for_release` is compressed harder, and kept in the cache.
    """

    def archive() -> bytes:
        members = _members(_run_pygbag(files))
        _check_complete(members, files)
        return _compressed(tar(members), tightly=for_release)

    if not for_release:
        with explaining_disk_errors(cache_root()):
            return archive()
    key = digest(Path(__file__), SCRIPT, version("pygbag"), version("zopfli"), *names_and_contents(files))
    return cached_bytes(f"pack-{key}", archive)


def _run_pygbag(files: Files) -> bytes:
    with tempfile.TemporaryDirectory() as scratch:
        write_files(files, Path(scratch, "game"))
        # It waits for nothing but the disk, so it has no time limit: a large game may take minutes.
        run_tool(
            [sys.executable, "-B", "-P", "-X", "utf8", SCRIPT, "game", "game.apk"],
            cwd=Path(scratch),
            failure="pygbag could not pack the game.",
        )
        return Path(scratch, ARCHIVE).read_bytes()


def _members(archive: bytes) -> dict[str, bytes]:
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        return {member.name: file.read() for member in tar if (file := tar.extractfile(member))}


def _check_complete(members: Files, staged: Files) -> None:
    expected = {PREFIX + path: data for path, data in staged.items()}
    if wrong := sorted(name for name in {*members, *expected} if members.get(name) != expected.get(name)):
        names = ", ".join(name.removeprefix(PREFIX) for name in wrong[:5])
        raise UserError(f"pygbag did not pack these files as it was given them: {names}. Try other names.")


def _compressed(archive: bytes, *, tightly: bool) -> bytes:
    if tightly and len(archive) <= MAX_ZOPFLI_BYTES:
        return bytes(zopfli.gzip.compress(archive))
    return gzip.compress(archive, mtime=0)
