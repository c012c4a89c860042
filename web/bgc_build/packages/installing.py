"""A pinned package's files: those for the browser, and those for running the game on this machine."""

import re
import sys
import sysconfig
import zipfile
from pathlib import Path

from ..support.cache import cached_folder, digest
from ..support.console import step
from ..support.errors import ToolError
from ..support.uv import uv_pip
from ..target import UV_OPTIONS
from ..toolchain.archives import Archive
from ..toolchain.packages import compiled_sdist, compiles_from_sdist
from . import distribution
from .pins import Pin

NATIVE_LIBRARY = re.compile(r"\.(so(\.\d+)*|pyd|dll|dylib)$")
FILES = "files"


def for_the_browser(pin: Pin) -> Path:
    """Give a folder like site-packages, which holds this package alone."""
    if pin.source == "pyodide" or (pin.source == "sdist" and compiles_from_sdist(pin.name, pin.version)):
        is_pyodides = pin.source == "pyodide"
        wheel = (
            distribution.wheel(pin)
            if is_pyodides
            else compiled_sdist(Archive(pin.name, pin.version, pin.sha256))
        )

        def unpack(folder: Path) -> None:
            with zipfile.ZipFile(wheel) as archive:
                archive.extractall(folder / FILES)

        return cached_folder(f"package-{pin.name}-{digest(wheel)}", unpack, checked="**/*") / FILES

    def install(folder: Path) -> None:
        requirement = folder / "requirement.txt"
        requirement.write_text(f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}\n", encoding="utf-8")
        form = [f"--no-binary={pin.name}"] if pin.source == "sdist" else [*UV_OPTIONS, "--no-build"]
        with step(f"Fetching {pin}"):
            _install(folder, f"{pin} could not be fetched:", "--require-hashes", "-r", requirement, *form)

    return cached_folder(f"package-{pin.name}-{pin.sha256[:12]}", install, checked="**/*") / FILES


def for_this_machine(pin: Pin) -> Path | None:
    """Fetch the same version for this Python, or else any. Raises ToolError if there is none at all."""
    if pin.source == "pyodide" and not distribution.is_on_pypi(pin.name):
        return None
    if pin.source != "pyodide" and not compiled_files(pure := for_the_browser(pin)):
        return pure

    # In the browser the page makes moderngl's context, so the lock does not have the package that does.
    companions = ["glcontext"] if pin.name == "moderngl" else []

    def install(folder: Path) -> None:
        failure = f"{pin.name} could not be fetched for this machine:"
        with step(f"Fetching {pin} for this machine"):
            try:
                _install(folder, failure, "--no-build", f"{pin.name}=={pin.version}", *companions)
            except ToolError:
                _install(folder, failure, "--no-build", pin.name, *companions)

    key = digest(pin.version, sys.implementation.cache_tag, sysconfig.get_platform(), *companions)
    return cached_folder(f"desktop-{pin.name}-{key}", install, checked="**/*") / FILES


def compiled_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if NATIVE_LIBRARY.search(path.name) and path.is_file())


def browser_libraries(pin: Pin) -> list[Path]:
    """List its WebAssembly modules. A wheel that claims to be pure may hold a desktop's too."""
    return [path for path in compiled_files(for_the_browser(pin)) if path.read_bytes().startswith(b"\0asm")]


def modules_of(pin: Pin) -> set[str]:
    """Give its top-level modules. For one of Pyodide's packages, that takes no download."""
    if pin.source == "pyodide":
        return set(distribution.catalogue()[pin.name]["imports"])
    code = (".py", ".so")
    return {
        path.name.partition(".")[0]
        for path in for_the_browser(pin).iterdir()
        if path.suffix in code or any(inner.suffix in code for inner in path.rglob("*"))
    } - {"bin"}


def _install(folder: Path, failure: str, *arguments: str | Path) -> None:
    # Copies, as a link into uv's own cache would let damage to one spoil both.
    uv_pip(
        "install", "--no-deps", "--link-mode=copy", "--target", folder / FILES, *arguments, failure=failure
    )
