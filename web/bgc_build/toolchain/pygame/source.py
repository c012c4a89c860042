"""The wheel compiled here from pinned sources."""

import base64
import hashlib
import shutil
import tempfile
import zipfile
from pathlib import Path

from ...support.cache import cache_root, cached_folder, digest
from ...support.console import step
from ...support.errors import UserError
from ...support.tools import run_tool
from ...target import PYTHON, WHEEL_TAG, pyodide_lock, stock_pyodide
from ..archives import ARCHIVES, PYGAME, source_archives
from ..compiler import COMPILER, OTHERWISE, PYTHON_HEADERS, conda_environment, what_is_missing
from . import libraries, recipe, speedups
from .extras import EXTRAS

DISTRIBUTION = f"pygame_ce-{PYGAME.version}"
WHEEL_NAME = f"{DISTRIBUTION}-{WHEEL_TAG}.whl"
GENERATOR = "Generator: bgc"
LICENCE_FILES = """
    pygame-ce/docs/LGPL.txt libsdl2/LICENSE.txt libsdl2-image/LICENSE.txt libsdl2-mixer/LICENSE.txt
    libsdl2-ttf/LICENSE.txt freetype/docs/FTL.TXT harfbuzz/COPYING mpg123/COPYING libmodplug/COPYING
"""
FAILURE = f"pygame-ce did not compile. Check the disk space, {OTHERWISE}"


def is_cached() -> bool:
    return (cache_root() / _entry_name()).is_dir()


def wheel() -> Path:
    """Our wheel, in which the extras are modules of their own."""
    return _folder() / WHEEL_NAME


def wheel_in_official_layout() -> Path:
    """The same code in one module, as Pyodide's wheel has it. It lets that path be tried with no network."""
    return _folder() / "official-layout" / WHEEL_NAME


def _folder() -> Path:
    return cached_folder(_entry_name(), _build, checked="**/*.whl")


def _entry_name() -> str:
    """An edit to any of these files compiles everything again, so they hold nothing else."""
    code = [Path(libraries.__file__), Path(recipe.__file__), Path(speedups.__file__), Path(__file__)]
    code += sorted(speedups.OUR_C.iterdir())
    pins = [*COMPILER, *PYTHON_HEADERS, *(archive.sha256 for archive in ARCHIVES)]
    abi = pyodide_lock()["info"]["abi_version"]
    return f"pygame-source-{digest(*code, abi, *pins, *(extra.path for extra in EXTRAS))}"


def _build(folder: Path) -> None:
    if missing := what_is_missing():
        raise UserError(f"Compiling pygame-ce needs {missing}, {OTHERWISE}")
    archives = source_archives()
    headers = conda_environment("python-headers", PYTHON_HEADERS)
    emscripten = conda_environment("emscripten", COMPILER)
    with tempfile.TemporaryDirectory() as scratch, step("Compiling pygame-ce (once, about two minutes)"):
        work = Path(scratch).resolve()
        for package, archive in archives.items():
            (work / package).mkdir()
            run_tool(
                ["tar", "-xf", archive, "--strip-components=1", "--no-same-owner"],
                cwd=work / package,
                failure=f"{archive} could not be unpacked. Check the disk space, and that xz is installed.",
            )
        shutil.copytree(headers / f"include/python{PYTHON}", work / "python")
        compiler = recipe.Compiler(work, emscripten, FAILURE)
        objects = compiler.compile(stock_pyodide() / "python_stdlib.zip")
        files = _uncompiled_files(work)
        _write_wheel(folder / WHEEL_NAME, files | compiler.link_split(objects))
        (folder / "official-layout").mkdir()
        _write_wheel(folder / "official-layout" / WHEEL_NAME, files | compiler.link_whole(objects))


def _uncompiled_files(work: Path) -> dict[str, bytes]:
    python_side = work / "pygame-ce/src_py"
    info = f"{DISTRIBUTION}.dist-info"
    files = {
        f"pygame/{path.relative_to(python_side).as_posix()}": path.read_bytes()
        for path in python_side.rglob("*")
        if path.is_file() and path.name != "meson.build"
    }
    files[f"{info}/METADATA"] = (work / "pygame-ce/PKG-INFO").read_bytes()
    files[f"{info}/WHEEL"] = (
        f"Wheel-Version: 1.0\n{GENERATOR}\nRoot-Is-Purelib: false\nTag: {WHEEL_TAG}\n".encode()
    )
    return files | {f"{info}/licenses/{name}": (work / name).read_bytes() for name in LICENCE_FILES.split()}


def _write_wheel(path: Path, files: dict[str, bytes]) -> None:
    record = f"{DISTRIBUTION}.dist-info/RECORD"
    rows = [f"{name},sha256={_record_hash(data)},{len(data)}\n" for name, data in sorted(files.items())]
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in [*sorted(files.items()), (record, "".join([*rows, f"{record},,\n"]).encode())]:
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def _record_hash(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).rstrip(b"=").decode()
