"""The engine as a site serves it: one archive, which all of the site's engine games share."""

import gzip
from importlib.metadata import version
from pathlib import Path

import python_minifier
import zopfli.gzip

from ...analysis import Reachability, analyse
from ...analysis.graph import import_graph
from ...project.catalog import ENGINE
from ...runtime.library import SITE_PACKAGES
from ...support.cache import cached_folder, digest
from ...support.files import Files, names_and_contents, package_files, tar
from ..kind import SharedLibrary

ROLE = "engine"
ARCHIVE = "engine.tar.gz"
NOT_FOR_THE_BROWSER = tuple(
    f"{ENGINE.name}/{path}" for path in ("_hosts/desktop/", "_hosts/headless.py", "testing.py", "testing/")
)
_ENTRY = f"{ENGINE.name}/_hosts/browser.py"


def engine_library(*, minify: bool) -> SharedLibrary:
    """Pack the engine. `dev` leaves it as it is written, for the sake of tracebacks."""
    modules = {
        path: source
        for path, source in package_files(ENGINE).items()
        if path.endswith(".py") and not path.startswith(NOT_FOR_THE_BROWSER)
    }
    graph = import_graph({path: analyse(source) for path, source in modules.items()}, _ENTRY)
    imports = frozenset(use.module for use in graph.external if use.reachability > Reachability.GUARDED)
    if not minify:
        return SharedLibrary(ROLE, gzip.compress(_installed(modules), mtime=0), imports)

    def fill(folder: Path) -> None:
        short = {path: _minified(path, source) for path, source in modules.items()}
        (folder / ARCHIVE).write_bytes(zopfli.gzip.compress(_installed(short)))

    key = digest(Path(__file__), version("python-minifier"), version("zopfli"), *names_and_contents(modules))
    return SharedLibrary(ROLE, (cached_folder(f"engine-{key}", fill) / ARCHIVE).read_bytes(), imports)


def _installed(modules: Files) -> bytes:
    return tar({SITE_PACKAGES + path: source for path, source in modules.items()})


def _minified(path: str, source: bytes) -> bytes:
    # Hoisting literals makes the text shorter, but the gzipped archive longer.
    return python_minifier.minify(source, path, remove_literal_statements=True, hoist_literals=False).encode()
