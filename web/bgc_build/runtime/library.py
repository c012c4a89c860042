"""The standard library and pygame's Python side: edited, compiled, and split by when they are needed."""

import json
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from ..support.files import tar
from ..support.tools import node, run_tool
from ..target import PYTHON, stock_pyodide
from .boot_script import JS
from .patches import DEFERRED_IMPORTS, LIBRARY_PATCHES, patched
from .pygame_files import unzip

Files = dict[str, bytes]

GUEST = Path(__file__).parent / "guest"
STDLIB = f"lib/python{PYTHON}/"
SITE_PACKAGES = f"{STDLIB}site-packages/"
INDEX = "lib/library-parts.txt"
FROZEN_UNDER_OTHER_NAMES = ("importlib._bootstrap", "importlib._bootstrap_external")

# A part holds these modules and all that they import, less what an earlier part holds. "rest" holds all else.
PARTS = {
    "core": """
        __future__ binascii bisect collections collections.abc contextlib enum functools heapq itertools json
        math operator pickle re struct time types typing unicodedata warnings zlib encodings.ascii
        encodings.latin_1 encodings.utf_8_sig traceback ast linecache textwrap tokenize
        pygame pygame.freetype pygame.locals pygame.sprite pygame.typing pygame.cursors pygame._sdl2.window
    """,
    "common": """
        asyncio base64 colorsys copy dataclasses glob inspect pathlib platform queue random string
        urllib.parse pyodide.ffi.wrappers
    """,
    "occasional": "csv datetime fractions pkgutil runpy",
    "utilities": """
        configparser getpass hashlib hmac locale logging pprint secrets shelve shutil statistics tempfile
        timeit uuid webbrowser
    """,
    "formats": """
        _strptime argparse calendar ctypes ctypes.util encodings.cp1250 encodings.cp1251 encodings.cp1252
        encodings.cp437 encodings.unicode_escape encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
        gettext gzip importlib.resources sysconfig tomllib wave xml.etree.ElementTree zipfile
    """,
}
ROLES = (*PARTS, "rest")
FONT = "font"
"""One more part, which needs only the core: pygame's default font, and the module that `SysFont` imports."""
FONT_FILES = (f"{SITE_PACKAGES}pygame/freesansbold.ttf", f"{STDLIB}_bgc_font.pyc", f"{STDLIB}difflib.pyc")


def sources(pygame: Files) -> Files:
    """Give every file, patched, by its path in the browser."""
    stdlib = patched(unzip(stock_pyodide() / "python_stdlib.zip"), LIBRARY_PATCHES)
    stdlib |= {path.name: path.read_bytes() for path in sorted(GUEST.glob("_bgc_*.py"))}
    return {STDLIB + name: data for name, data in stdlib.items()} | {
        SITE_PACKAGES + name: data for name, data in pygame.items()
    }


def precompile(files: Files, work: Path) -> tuple[Files, dict[bytes, bytes]]:
    """Compile the files, and give a shorter bytecode for each module that is frozen into Python."""
    deferred = {
        (SITE_PACKAGES if name.startswith("pygame/") else STDLIB) + name: imports
        for name, imports in DEFERRED_IMPORTS.items()
    }
    (work / "deferred.json").write_text(json.dumps(deferred), encoding="utf-8")
    with zipfile.ZipFile(work / "source.zip", "w") as archive:
        for path, data in sorted(files.items()):
            archive.writestr(path, data)
    run_tool(
        [node(), JS / "precompile.mjs", stock_pyodide(), work],
        failure="Pyodide could not compile its library under Node.",
    )
    frozen = json.loads((work / "frozen.json").read_bytes())
    return unzip(work / "compiled.zip"), {bytes.fromhex(old): bytes.fromhex(new) for old, new in frozen}


def split(files: Files, programs: Mapping[str, bytes], work: Path) -> tuple[dict[str, Files], list[str]]:
    """Boot the runtime with all of `files`. Give each role's share, and the modules that import."""
    request = {
        "parts": {role: names.split() for role, names in PARTS.items()},
        "modules": [name for name in module_names(files) if "__main__" not in name],
    }
    whole = files | {INDEX: b"", "lib/survey.json": json.dumps(request).encode()}
    roles = {**programs, "core": tar(whole)}
    for role, data in roles.items():
        (work / role).write_bytes(data)
    output = run_tool(
        [node(), JS / "run.mjs", GUEST / "survey.py", *(f"{role}={work / role}" for role in roles)],
        failure="The runtime does not start with this pygame-ce wheel. Try another value of BGC_PYGAME.",
    )
    findings = json.loads(output.splitlines()[-1])

    parts: dict[str, Files] = {role: {} for role in (*ROLES, FONT)}
    for path, data in files.items():
        if path in FONT_FILES:
            parts[FONT][path] = data
        elif not path.endswith(".pyc"):
            # The finder can fetch a module on demand, but not pygame's icon.
            parts["core" if path.startswith(SITE_PACKAGES) else "rest"][path] = data
        elif (name := _module_name(path)) not in (*findings["frozen"], *FROZEN_UNDER_OTHER_NAMES):
            parts[findings["roles"].get(name, "rest")][path] = data
    index = "".join(f"{role} {' '.join(module_names(parts[role]))}\n" for role in parts if role != "core")
    parts["core"][INDEX] = index.encode()
    return parts, findings["importable"]


def module_names(paths: Iterable[str]) -> list[str]:
    return sorted(_module_name(path) for path in paths if path.endswith(".pyc"))


def _module_name(path: str) -> str:
    stem = path.removeprefix(SITE_PACKAGES).removeprefix(STDLIB).removesuffix(".pyc")
    return stem.removesuffix("/__init__").replace("/", ".")
