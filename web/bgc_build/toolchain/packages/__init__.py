"""The packages that BGC can compile for the browser, from pinned sources."""

import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

from ...support.cache import cache_root, cached_folder, digest
from ...support.console import step
from ...support.errors import UserError
from ...support.files import Files
from ...target import pyodide_lock
from ..archives import Archive, source_archives
from ..compiler import COMPILER, OTHERWISE, PYTHON_HEADERS, what_is_missing
from . import (
    cffi_recipe,
    cross_build,
    numpy_recipe,
    opengl_recipes,
    pillow_recipe,
    pymunk_recipe,
    sqlite_recipe,
    stand_in,
)

RECIPES: dict[str, Any] = {
    "numpy": numpy_recipe,
    "cffi": cffi_recipe,
    "pillow": pillow_recipe,
    "sqlite3": sqlite_recipe,
    **opengl_recipes.RECIPES,
}
WHEEL = "package.whl"


def compiled_wheel(name: str) -> Path:
    """Compile a package into a zip that is laid out as a wheel, unless the cache has it for this recipe."""
    recipe = RECIPES[name]

    def files(folder: Path) -> Files:
        archives = source_archives(recipe.FROM_PYPI, recipe.FROM_DEBIAN)
        built: Files = recipe.build(cross_build.CrossBuildEnv(folder, name, archives))
        return built

    return _compiled(_cache_name(name), name, recipe.DURATION, files)


def compiles_from_sdist(name: str, version: str) -> bool:
    """Say whether there is a recipe for this release's source archive."""
    return name == "pymunk" and version.startswith("6.")


def compiled_sdist(archive: Archive) -> Path:
    """Compile a release for which `compiles_from_sdist` holds, into a zip that is laid out as a wheel."""

    def files(folder: Path) -> Files:
        source = source_archives([archive], [])[archive.package]
        return pymunk_recipe.build(
            cross_build.CrossBuildEnv(folder, archive.package, {}), source, archive.version
        )

    name = f"{archive.package}-source-{_recipe_hash(pymunk_recipe)}-{archive.sha256[:12]}"
    return _compiled(name, f"{archive.package} {archive.version}", pymunk_recipe.DURATION, files)


def _compiled(cache_name: str, title: str, duration: str, files: Callable[[Path], Files]) -> Path:
    def build(folder: Path) -> None:
        if missing := what_is_missing():
            raise UserError(f"Compiling {title} needs {missing}, {OTHERWISE}")
        with tempfile.TemporaryDirectory() as scratch, step(f"Compiling {title} (once, {duration})"):
            built = files(Path(scratch).resolve())
        with zipfile.ZipFile(folder / WHEEL, "w") as wheel:
            for path, data in sorted(built.items()):
                wheel.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)

    return cached_folder(cache_name, build) / WHEEL


def is_in_cache(name: str) -> bool:
    return name in RECIPES and (cache_root() / _cache_name(name) / WHEEL).is_file()


def _cache_name(name: str) -> str:
    return (
        f"{name}-source-{_recipe_hash(opengl_recipes if name in opengl_recipes.RECIPES else RECIPES[name])}"
    )


def _recipe_hash(recipe: ModuleType) -> str:
    code = [Path(str(module.__file__)) for module in (recipe, stand_in, cross_build)]
    pins = [*COMPILER, *PYTHON_HEADERS, pyodide_lock()["info"]["abi_version"]]
    return digest(*code, *pins, *map(repr, getattr(recipe, "EDITS", {}).items()))
