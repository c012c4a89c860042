"""What a site installs beside a game. Games with the same library share one file."""

import gzip
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

import python_minifier
import zopfli.gzip

from .. import analysis
from ..analysis import Reachability, analyse
from ..analysis.graph import import_graph
from ..runtime.library import SITE_PACKAGES
from ..support.cache import cached_bytes, digest
from ..support.files import Files, names_and_contents, package_files, tar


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
    key = digest(Path(__file__), *names_and_contents(modules))

    def imports() -> bytes:
        graph = import_graph({path: analyse(source) for path, source in modules.items()}, entry)
        certain = (use.module for use in graph.external if use.reachability == Reachability.CERTAIN)
        return " ".join(sorted(set(certain))).encode()

    def minified() -> bytes:
        short = {path: _minified(path, source) for path, source in modules.items()}
        return bytes(zopfli.gzip.compress(_installed(short)))

    readers = names_and_contents(package_files(Path(analysis.__file__).parent))
    needed = cached_bytes(f"{role}-imports-{digest(key, entry, *readers)}", imports).decode().split()
    if not minify:
        return Library(role, archive_of(modules), needed)
    key = digest(key, version("python-minifier"), version("zopfli"))
    return Library(role, cached_bytes(f"{role}-{key}", minified), needed)


def _installed(files: Files) -> bytes:
    return tar({SITE_PACKAGES + path: data for path, data in files.items()})


def _minified(path: str, source: bytes) -> bytes:
    # Hoisting literals makes the text shorter, but the gzipped archive longer.
    return python_minifier.minify(source, path, remove_literal_statements=True, hoist_literals=False).encode()
