"""The packages that Pyodide has built for the browser, which its lock file lists with their hashes."""

import functools
import os
import zipfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from packaging.utils import canonicalize_name

from ..support.cache import cached_folder, digest
from ..support.console import console
from ..support.errors import UserError
from ..target import pyodide_lock, pyodide_version
from ..toolchain import compiler, download
from ..toolchain.packages import RECIPES, compiled_wheel, is_in_cache, opengl_recipes
from ..toolchain.pygame import TIMEOUT_BEFORE_COMPILING_SECONDS
from .pins import Pin


@functools.cache
def catalogue() -> dict[str, Any]:
    """Give each package's entry, by its canonical name."""
    # PyYAML's C code is optional, so its release on PyPI serves every machine.
    entries = {name: entry for name, entry in pyodide_lock()["packages"].items() if name != "pyyaml"}
    # Only BGC's own builds of these will do, as Pyodide's zengl takes no shaders that are written for a
    # desktop.
    for name, recipe in opengl_recipes.RECIPES.items():
        release = {
            "version": recipe.archive.version,
            "sha256": recipe.archive.sha256,
            "imports": recipe.imports,
        }
        entries[name] = {
            **release,
            "depends": [],
            "file_name": "",
            "package_type": "package",
            "install_dir": "site",
        }
    return entries


def package_with(module: str) -> str | None:
    return next((name for name, entry in catalogue().items() if module in entry["imports"]), None)


def is_on_pypi(name: str) -> bool:
    """Say whether PyPI has this package. Pyodide's C libraries have names that are strangers' there."""
    return name not in catalogue() or catalogue()[name]["package_type"] == "package"


def is_compiled(name: str) -> bool:
    return name in catalogue() and not catalogue()[name]["file_name"].endswith("-none-any.whl")


def has_browser_build(name: str) -> bool:
    """Say whether a compiled package is available. BGC_PYGAME=source rules out Pyodide's downloads."""
    return is_compiled(name) and (name in RECIPES or _choice() != "source")


def pinned(name: str) -> Pin:
    return Pin(name, catalogue()[name]["version"], "pyodide", catalogue()[name]["sha256"])


def with_libraries(pins: Iterable[Pin]) -> list[Pin]:
    """Add what they need of the packages that uv cannot be asked about."""
    found = list(pins)
    for pin in found:
        if pin.source == "pyodide":
            needed = [pinned(name) for name in _depends(pin.name) if not is_on_pypi(name)]
            found += [other for other in needed if other not in found]
    return found


def stand_ins() -> Path:
    """Make a folder of empty wheels, which tell uv of the available compiled packages and their needs."""
    names = [
        name for name in catalogue() if name == "pygame-ce" or (has_browser_build(name) and is_on_pypi(name))
    ]
    versions = {name: catalogue()[name]["version"] for name in names}
    # uv would not choose a pre-release.
    versions["pygame-ce"] = versions["pygame-ce"].partition(".dev")[0]

    def write(folder: Path) -> None:
        for name, version in versions.items():
            stem = f"{name.replace('-', '_')}-{version}"
            needs = "".join(f"Requires-Dist: {other}\n" for other in _depends(name) if is_on_pypi(other))
            with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w") as wheel:
                metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n{needs}"
                wheel.writestr(f"{stem}.dist-info/METADATA", metadata)
                wheel.writestr(f"{stem}.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
                wheel.writestr(f"{stem}.dist-info/RECORD", "")

    return cached_folder(f"stand-ins-{digest(Path(__file__), pyodide_version(), *names)}", write)


def wheel(pin: Pin) -> Path:
    """Give Pyodide's wheel, or one compiled here, by the same choice as for pygame."""
    if (
        _choice() == "source"
        or pin.name in opengl_recipes.RECIPES
        or (_choice() == "auto" and is_in_cache(pin.name))
    ):
        return compiled_wheel(pin.name)
    may_compile = _choice() == "auto" and pin.name in RECIPES and not compiler.what_is_missing()
    url = download.CDN.format(version=pyodide_version()) + catalogue()[pin.name]["file_name"]

    def fetch(folder: Path) -> None:
        timeout = TIMEOUT_BEFORE_COMPILING_SECONDS if may_compile else download.TIMEOUT_SECONDS
        (folder / "package.whl").write_bytes(download.checked(pin.name, url, pin.sha256, timeout))

    try:
        return cached_folder(f"{pin.name}-download-{pin.sha256[:12]}", fetch) / "package.whl"
    except download.DownloadError as error:
        if not may_compile:
            raise UserError(f"{error.cause} Check the network and run this again.") from error
        console.print(f"{error.cause} Compiling it instead.")
        return compiled_wheel(pin.name)


def _choice() -> str:
    return os.environ.get("BGC_PYGAME") or "auto"


def _depends(name: str) -> list[str]:
    return [canonicalize_name(other) for other in catalogue()[name]["depends"]]
