"""A folder in which a package is compiled, with its sources, the browser Python's headers and Emscripten."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from ...support.tools import run_tool
from ...target import EXTENSION_SUFFIX, PYTHON, stock_pyodide
from ..compiler import COMPILER, OTHERWISE, PYTHON_HEADERS, conda_environment
from ..pygame.libraries import pyconfig_header
from . import stand_in


class CrossBuildEnv:
    """`folder` gets each source package by its name, headers in python/, and programs in bin/."""

    def __init__(self, folder: Path, name: str, archives: Mapping[str, Path]) -> None:
        self.folder = folder
        self.failure = f"{name} did not compile. Check the disk space, {OTHERWISE}"
        headers = conda_environment("python-headers", PYTHON_HEADERS)
        compiler = conda_environment("emscripten", COMPILER)
        self.programs = compiler / "bin"
        self._env = {key: value for key, value in os.environ.items() if not key.startswith("EM")} | {
            "EM_CONFIG": str(folder / "emscripten.config"),
            "EM_LLVM_ROOT": str(self.programs),
            "EM_BINARYEN_ROOT": str(compiler),
            "EM_NODE_JS": str(self.programs / "node"),
            "EM_CACHE": str(folder / "emscripten-cache"),
            "BGC_TARGET_PYTHON": PYTHON,
            "BGC_TARGET_SUFFIX": EXTENSION_SUFFIX,
            "SOURCE_DATE_EPOCH": "0",
            # Meson finds ninja and Cython, and a recipe's scripts find Python, by name.
            "PATH": os.pathsep.join(
                [str(folder / "tools/bin"), str(Path(sys.executable).parent), os.environ["PATH"]]
            ),
            "PYTHONPATH": str(folder / "tools"),
        }
        (folder / "emscripten.config").touch()
        for package, archive in archives.items():
            (folder / package).mkdir()
            self.run("tar", "-xf", archive, "--strip-components=1", "--no-same-owner", "-C", package)
        shutil.copytree(headers / f"include/python{PYTHON}", folder / "python")
        settings = pyconfig_header(stock_pyodide() / "python_stdlib.zip")
        (folder / "python/pyconfig.h").write_text(settings, encoding="utf-8")
        emscripten = next((compiler / "lib").glob("emscripten-*"))
        (folder / "bin").mkdir()
        for program in ("cc", "c++", "python"):
            call = shlex.join(
                [sys.executable, "-P", stand_in.__file__, program, str(emscripten), str(folder)]
            )
            (folder / "bin" / program).write_text(f'#!/bin/sh\nexec {call} "$@"\n', encoding="utf-8")
            (folder / "bin" / program).chmod(0o755)

    def run(self, *command: str | Path) -> str:
        return run_tool(command, cwd=self.folder, env=self._env, failure=self.failure)

    def description(self, package: str, version: str, *licences: str) -> dict[str, bytes]:
        """A wheel's .dist-info folder. `licences` are paths in this folder."""
        info = f"{package}-{version}.dist-info"
        files = {f"{info}/licenses/{path}": (self.folder / path).read_bytes() for path in licences}
        return files | {f"{info}/METADATA": (self.folder / package / "PKG-INFO").read_bytes()}
