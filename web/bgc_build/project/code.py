"""The facts of a game's code, as the browser's Python would read it."""

import contextlib
import functools
import pickle
import sys
from pathlib import Path

from .. import analysis
from ..analysis import SourceFacts, analyse
from ..support.cache import cached_folder, digest
from ..support.errors import UserError
from ..support.files import CODE_ENDINGS, Files, package_files, write_files
from ..support.tools import node, run_tool
from ..target import PYTHON, pyodide_version, stock_pyodide

SCRIPT = Path(__file__).with_name("analyse.mjs")
RESULT = "facts.pickle"
PARSER_IS_OLDER = sys.version_info[:2] < tuple(map(int, PYTHON.split(".")))


def facts_of(files: Files) -> dict[str, SourceFacts]:
    """Analyse the Python files among `files`.

    What this Python takes for a syntax error may be newer syntax, so the browser's Python reads that file.
    """
    facts = {path: analyse(data) for path, data in files.items() if path.endswith(CODE_ENDINGS)}
    faulty = [path for path, each in facts.items() if each.syntax_fault]
    if faulty and PARSER_IS_OLDER:
        # `play` must work with no Node, and a build will report that it is missing.
        with contextlib.suppress(UserError):
            facts |= zip(faulty, _analyse_in_pyodide(*(files[path] for path in faulty)), strict=True)
    return facts


@functools.lru_cache(maxsize=100)
def _analyse_in_pyodide(*sources: bytes) -> list[SourceFacts]:
    package = {
        f"bgc_build/{path}": data for path, data in package_files(Path(analysis.__file__).parent).items()
    }

    def fill(folder: Path) -> None:
        write_files(package | {f"sources/{number}": data for number, data in enumerate(sources)}, folder)
        run_tool([node(), SCRIPT, stock_pyodide(), folder], failure="Pyodide could not read the game's code.")

    key = digest(SCRIPT, pyodide_version(), *package.values(), *sources)
    facts: list[SourceFacts] = pickle.loads((cached_folder(f"facts-{key}", fill) / RESULT).read_bytes())
    return facts
