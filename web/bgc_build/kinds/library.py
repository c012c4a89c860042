"""What a site installs beside a game. Games with the same library share one file."""

import gzip
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

import python_minifier
import zopfli.gzip

from ..analysis import Reachability, analyse
from ..analysis.graph import import_graph
from ..runtime.library import SITE_PACKAGES
from ..support.cache import cached_folder, digest
from ..support.files import Files, names_and_contents, tar

ARCHIVE = "library.tar.gz"


@dataclass(frozen=True)
class Library:
    """An archive that unpacks into site-packages."""

    role: str
    archive: bytes
    imports: Collection[str] = ()
    """What it needs of the runtime."""
    licences: Mapping[str, str] = field(default_factory=dict)
    notes: Sequence[str] = ()


def archive_of(files: Files) -> bytes:
    return gzip.compress(_installed(files), mtime=0)


def code_library(role: str, modules: Files, entry: str, *, minify: bool) -> Library:
    """Pack some of our own code. `dev` leaves it as it is written, for the sake of tracebacks."""
    graph = import_graph({path: analyse(source) for path, source in modules.items()}, entry)
    imports = {use.module for use in graph.external if use.reachability == Reachability.CERTAIN}
    if not minify:
        return Library(role, archive_of(modules), imports)

    def fill(folder: Path) -> None:
        short = {path: _minified(path, source) for path, source in modules.items()}
        (folder / ARCHIVE).write_bytes(zopfli.gzip.compress(_installed(short)))

    key = digest(Path(__file__), version("python-minifier"), version("zopfli"), *names_and_contents(modules))
    return Library(role, (cached_folder(f"{role}-{key}", fill) / ARCHIVE).read_bytes(), imports)


def _installed(files: Files) -> bytes:
    return tar({SITE_PACKAGES + path: data for path, data in files.items()})


def _minified(path: str, source: bytes) -> bytes:
    # Hoisting literals makes the text shorter, but the gzipped archive longer.
    return python_minifier.minify(source, path, remove_literal_statements=True, hoist_literals=False).encode()
