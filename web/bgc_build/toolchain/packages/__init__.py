"""NumPy, cffi and Pillow, compiled from pinned sources, for a machine that does not use Pyodide's wheels."""

import tempfile
import zipfile
from pathlib import Path

from ...support.cache import cache_root, cached_folder, digest
from ...support.console import step
from ...support.errors import UserError
from ...target import pyodide_lock
from ..archives import source_archives
from ..compiler import COMPILER, OTHERWISE, PYTHON_HEADERS, what_is_missing
from . import cffi_recipe, cross_build, numpy_recipe, pillow_recipe, stand_in

RECIPES = {"numpy": numpy_recipe, "cffi": cffi_recipe, "pillow": pillow_recipe}
WHEEL = "package.whl"


def compiled_wheel(name: str) -> Path:
    """Compile a package into a zip that is laid out as a wheel, unless the cache has it for this recipe."""
    recipe = RECIPES[name]

    def build(folder: Path) -> None:
        if missing := what_is_missing():
            raise UserError(f"Compiling {name} needs {missing}, {OTHERWISE}")
        archives = source_archives(recipe.FROM_PYPI, recipe.FROM_DEBIAN)
        with tempfile.TemporaryDirectory() as scratch:
            env = cross_build.CrossBuildEnv(Path(scratch).resolve(), name, archives)
            with step(f"Compiling {name} (once, {recipe.DURATION})"):
                files = recipe.build(env)
        with zipfile.ZipFile(folder / WHEEL, "w") as wheel:
            for path, data in sorted(files.items()):
                wheel.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED)

    return cached_folder(_cache_name(name), build) / WHEEL


def is_in_cache(name: str) -> bool:
    return name in RECIPES and (cache_root() / _cache_name(name) / WHEEL).is_file()


def _cache_name(name: str) -> str:
    code = [Path(str(module.__file__)) for module in (RECIPES[name], stand_in, cross_build)]
    pins = [*COMPILER, *PYTHON_HEADERS, pyodide_lock()["info"]["abi_version"]]
    return f"{name}-source-{digest(*code, *pins)}"
