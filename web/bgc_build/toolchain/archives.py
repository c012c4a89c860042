"""The pinned source archives that the wheel is compiled from, and how they are fetched."""

import hashlib
import shutil
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ..support.cache import cache_root
from ..support.console import step
from ..support.errors import UserError
from ..support.tools import run_tool
from .compiler import OTHERWISE, debian_mirror

DEBIAN_SUITE = "trixie"
DEBIAN_KEYRING = Path("/usr/share/keyrings/debian-archive-keyring.gpg")


@dataclass(frozen=True)
class Archive:
    """One release of a package, as its authors' tarball. Debian's own patches are not used."""

    package: str
    version: str
    sha256: str


PYGAME = Archive(
    "pygame-ce", "2.5.6.dev2", "a1303cd212a3e92253712293480f2b7741fd7ac6e29981c5ff1ded1d554d030c"
)
FROM_PYPI = (
    PYGAME,
    Archive("cython", "3.1.4", "9aefefe831331e2d66ab31799814eae4d0f8a2d246cbaaaa14d1be29ef777683"),
)
FROM_DEBIAN = (
    Archive("libsdl2", "2.32.4", "d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277"),
    Archive("libsdl2-image", "2.8.8", "3d807efed04b0b567f2a2dec4f899e90d1527be30f1450ad26215f2cd9956759"),
    Archive("libsdl2-mixer", "2.8.1", "8029c1a0484eda9cabb517ed715989dbcb66c896a2f07e300a196ba81f888fa4"),
    Archive("libsdl2-ttf", "2.24.0", "13cc12b24e28323e1ea257630ae6cc7617e3b34fee7ac70c7a81200b89967bf8"),
    Archive("freetype", "2.13.3", "686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de"),
    Archive("harfbuzz", "10.2.0", "620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227"),
    Archive("mpg123", "1.32.10", "98867a796fa1eeb161847d211734d585ff61c56712fbc333de416fea7b59de29"),
    Archive("libmodplug", "0.8.9.0", "457ca5a6c179656d66c01505c0d95fafaead4329b9dbaa0f997d00a3508ad9de"),
)
ARCHIVES = (*FROM_PYPI, *FROM_DEBIAN)


def source_archives(
    from_pypi: Sequence[Archive] = FROM_PYPI, from_debian: Sequence[Archive] = FROM_DEBIAN
) -> dict[str, Path]:
    """Fetch each package's tarball. By default they are those of pygame-ce and its libraries.

    They are kept in one folder and known by their hashes alone, so a user can add one that has left Debian.
    """
    folder = cache_root() / "pygame-archives"
    folder.mkdir(exist_ok=True)
    kept = _by_hash(folder)
    wanted = [*from_pypi, *from_debian]
    if absent := [archive for archive in wanted if archive.sha256 not in kept]:
        with (
            tempfile.TemporaryDirectory() as scratch,
            step(f"Fetching the source of {wanted[0].package} and its libraries"),
        ):
            downloads = Path(scratch)
            _fetch_from_pypi([archive for archive in absent if archive in from_pypi], downloads)
            _fetch_from_debian([archive for archive in absent if archive in from_debian], downloads)
            arrived = _by_hash(downloads)
            for archive in absent:
                if archive.sha256 in arrived:
                    shutil.copy(arrived[archive.sha256], folder)
        kept = _by_hash(folder)
    if lost := [archive for archive in wanted if archive.sha256 not in kept]:
        raise UserError("\n".join(_not_found(archive, folder, archive in from_pypi) for archive in lost))
    return {archive.package: kept[archive.sha256] for archive in wanted}


def _by_hash(folder: Path) -> dict[str, Path]:
    files = (path for path in folder.iterdir() if path.is_file())
    return {hashlib.sha256(path.read_bytes()).hexdigest(): path for path in files}


def _not_found(archive: Archive, folder: Path, on_pypi: bool) -> str:
    problem = (
        f"The source of {archive.package} {archive.version}, with sha256 {archive.sha256}, did not arrive."
    )
    if on_pypi:
        return f"{problem} Check the network and run this again, {OTHERWISE}"
    return (
        f"{problem} If the network works, Debian has moved on to another version. Its snapshot archive keeps "
        f"every old one: save that version's .orig tarball in {folder} and run this again, {OTHERWISE}"
    )


def _fetch_from_pypi(archives: Sequence[Archive], downloads: Path) -> None:
    for archive in archives:
        # `pip download` would try to build it.
        requirement = f"{archive.package}=={archive.version}"
        run_tool(
            [sys.executable, "-m", "unearth", "--no-binary", requirement, "--download", downloads],
            failure=f"The source of {archive.package} could not be fetched. Check the network, {OTHERWISE}",
        )


def _fetch_from_debian(archives: Sequence[Archive], downloads: Path) -> None:
    """Fetch each package's current revision. Debian's updates nearly always keep the same tarball.

    It uses a private source list and state, so it needs no root and leaves the system's alone.
    """
    if not archives:
        return
    state = downloads / "apt"
    for part in ("parts", "lists/partial", "cache"):
        (state / part).mkdir(parents=True)
    (state / "sources.list").write_text(
        f"deb-src [signed-by={DEBIAN_KEYRING}] {debian_mirror()} {DEBIAN_SUITE} main\n", encoding="utf-8"
    )
    apt = [
        "apt-get",
        f"-oDir::Etc::sourcelist={state / 'sources.list'}",
        f"-oDir::Etc::sourceparts={state / 'parts'}",
        f"-oDir::State::lists={state / 'lists'}",
        f"-oDir::Cache={state / 'cache'}",
    ]
    failure = f"apt-get could not list Debian's source packages. Check the network, {OTHERWISE}"
    run_tool([*apt, "update", "--error-on=any"], failure=failure)
    for archive in archives:
        # A mirror may lack a package's other files and still have its tarball, so the hashes decide.
        with suppress(UserError):
            run_tool([*apt, "source", "--download-only", archive.package], cwd=downloads, failure=failure)
