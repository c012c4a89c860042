"""Compiles pygame-ce and its libraries with Emscripten, and links them in two layouts."""

import os
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...support.tools import run_tool
from ...target import EXTENSION_SUFFIX
from .extras import EXTRAS
from .libraries import BASE, INCLUDES, VECTOR, Library, cythonize, libraries, prepare_sources

BASE_PATH = f"pygame/base{EXTENSION_SUFFIX}"
ABI_FLAGS = ["-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]
# As in a desktop's wheel, assertions are off. One that failed would end the interpreter.
DEFINES = ["-DDECLSPEC=", "-DNDEBUG"]
COMPILE_FLAGS = ["-Oz", "-fPIC", "-fvisibility=hidden", "-sUSE_SDL=0", *DEFINES, "-w", *ABI_FLAGS]
# -O2 would run wasm-opt, and conda-forge's is too old for this Emscripten. Without it, the linker must be
# told not to pad the numbers that it fills in.
LINK_FLAGS = ["-O1", "-g0", "-Wl,--compress-relocations", "-sSIDE_MODULE=2", *ABI_FLAGS]
FILES_PER_COMMAND = 12

Objects = dict[str, list[Path]]
"""The object files of each module."""


class Compiler:
    """Emscripten, at work in a folder that has each source package by its name, and headers in python/."""

    def __init__(self, work: Path, environment: Path, failure: str) -> None:
        self._work, self._programs, self._failure = work, environment / "bin", failure
        self._emscripten = next((environment / "lib").glob("emscripten-*"))
        # The environment's own config names the folder that it was created in, which has since been renamed.
        settings = {
            "LLVM_ROOT": self._programs,
            "BINARYEN_ROOT": environment,
            "NODE_JS": self._programs / "node",
            "CACHE": work / "emscripten-cache",
        }
        config = work / "emscripten.config"
        config.write_text("".join(f"{name} = {str(path)!a}\n" for name, path in settings.items()), "utf-8")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("EM")}
        self._env = inherited | {"EM_CONFIG": str(config), "SOURCE_DATE_EPOCH": "0"}

    def compile(self, stdlib: Path) -> Objects:
        prepare_sources(self._work, stdlib)
        batches = [
            Library(library.module, library.files[start : start + FILES_PER_COMMAND], library.flags)
            for library in libraries(self._work, self._emscripten, self._failure)
            for start in range(0, len(library.files), FILES_PER_COMMAND)
        ]
        objects: Objects = {batch.module: [] for batch in batches}
        pool = ThreadPoolExecutor(os.cpu_count())
        translated = pool.submit(cythonize, self._work, self._failure)

        def compile_batch(number: int, batch: Library) -> list[Path]:
            if batch.module == "sdl2":
                translated.result()
            folder = self._work / "objects" / str(number)
            folder.mkdir(parents=True)
            includes = [f"-I{self._work / name}" for name in INCLUDES.split()]
            flags = [*COMPILE_FLAGS, f"-ffile-prefix-map={self._work}=.", *includes, *batch.flags]
            self._emcc("-c", *flags, *batch.files, cwd=folder)
            return [folder / f"{file.stem}.o" for file in batch.files]

        try:
            jobs = [pool.submit(compile_batch, number, batch) for number, batch in enumerate(batches)]
            for batch, job in zip(batches, jobs, strict=True):
                objects[batch.module] += job.result()
        finally:
            pool.shutdown(cancel_futures=True)
        return objects

    def link_split(self, objects: Objects) -> dict[str, bytes]:
        """Our layout, by path in the wheel: a module that every game loads, and one for each extra."""
        objects = objects | {BASE: objects[VECTOR] + objects[BASE]}
        wanted = {module: self._symbols(files, "--undefined-only") for module, files in objects.items()}
        defined = {module: self._symbols(files, "--defined-only") for module, files in objects.items()}
        wanted_by_extras = {name for extra in EXTRAS for name in wanted[extra.name] - defined[extra.name]}
        exports = {"PyInit_base"} | (wanted_by_extras & defined[BASE])
        return {BASE_PATH: self._link([*objects[BASE], "-lhtml5"], exports)} | {
            extra.path: self._link(objects[extra.name], wanted[BASE] & defined[extra.name])
            for extra in EXTRAS
        }

    def link_whole(self, objects: Objects) -> dict[str, bytes]:
        """The layout of Pyodide's wheel: one module that holds everything and exports every PyInit."""
        files = [path for module, paths in objects.items() if module != VECTOR for path in paths]
        exports = [name for name in self._symbols(files, "--defined-only") if name.startswith("PyInit")]
        return {BASE_PATH: self._link([*files, "-lhtml5"], exports)}

    def _link(self, inputs: Iterable[Path | str], exports: Iterable[str]) -> bytes:
        names = ",".join(f"_{name}" for name in sorted(exports))
        self._emcc(*LINK_FLAGS, f"-sEXPORTED_FUNCTIONS={names}", *inputs, "-o", "base.so", cwd=self._work)
        return (self._work / "base.so").read_bytes()

    def _symbols(self, files: list[Path], which: str) -> set[str]:
        listing = run_tool(
            [self._programs / "llvm-nm", "--just-symbol-name", "--extern-only", which, *files],
            failure=self._failure,
        )
        # A line with a colon names the file that the next symbols are from.
        return {line for line in listing.splitlines() if line and ":" not in line}

    def _emcc(self, *arguments: str | Path, cwd: Path) -> None:
        command = [sys.executable, self._emscripten / "emcc.py", *arguments]
        run_tool(command, cwd=cwd, env=self._env, failure=self._failure)
