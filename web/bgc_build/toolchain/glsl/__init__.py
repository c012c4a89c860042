"""The shader translator: glslang and SPIRV-Cross, compiled with translate.cpp into one WebAssembly module."""

import os
import shutil
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...support.cache import cache_root, cached_folder, digest
from ...support.console import step
from ...support.errors import UserError
from ..archives import Archive, source_archives
from ..compiler import COMPILER, what_is_missing
from ..packages.cross_build import CrossBuildEnv

GLSLANG = Archive("glslang", "15.1.0", "180f17ea51e6b71bf57b9e0fea78ba3ecd76e3ec8e4c91f0771b922eb22bf4b2")
SPIRV_CROSS = Archive(
    "spirv-cross", "1.4.304.1", "7c9ffa18f4c860189d0381dbc39d1ab0d77cf0c7b537e6d8b9c49c8ed57b7e43"
)
OUR_SOURCE = Path(__file__).with_name("translate.cpp")
MODULE = "translator.wasm"
LICENCES = {
    f"glslang {GLSLANG.version}": "glslang/LICENSE.txt",
    f"SPIRV-Cross {SPIRV_CROSS.version}": "spirv-cross/LICENSE",
}
# The slowest come first.
SOURCES = """
    spirv-cross/spirv_glsl.cpp spirv-cross/spirv_cross.cpp spirv-cross/spirv_parser.cpp
    spirv-cross/spirv_cross_parsed_ir.cpp spirv-cross/spirv_cfg.cpp glslang/SPIRV/GlslangToSpv.cpp
    glslang/SPIRV/SpvBuilder.cpp glslang/SPIRV/SpvPostProcess.cpp glslang/SPIRV/InReadableOrder.cpp
    glslang/SPIRV/Logger.cpp glslang/glslang/MachineIndependent/**/*.cpp glslang/glslang/GenericCodeGen/*.cpp
    glslang/glslang/ResourceLimits/ResourceLimits.cpp translate.cpp
"""
FLAGS = (
    *(
        "-std=c++17",
        "-Oz",
        "-w",
        "-DNDEBUG",
        "-fno-exceptions",
        "-fno-rtti",
        "-Iglslang",
        "-Ispirv-cross",
        "-I.",
    ),
    *("-DENABLE_SPIRV", "-DENABLE_OPT=0", "-DSPIRV_CROSS_EXCEPTIONS_TO_ASSERTIONS"),
)
# A higher level would run wasm-opt, and conda-forge's is too old for this Emscripten.
LINK_FLAGS = (
    *("-O1", "-g0", "-Wl,--compress-relocations", "--no-entry", "-sSTANDALONE_WASM", "-sALLOW_MEMORY_GROWTH"),
    *("-sSTACK_SIZE=1MB", "-sINITIAL_HEAP=4MB", "-sEXPORTED_FUNCTIONS=_translate,_malloc,_free"),
)


def translator() -> Path:
    """Give the module, which is compiled on first use."""
    return cached_folder(_cache_name(), _build) / MODULE


def is_cached() -> bool:
    return (cache_root() / _cache_name()).is_dir()


def licences() -> dict[str, str]:
    return {
        name: translator().with_name(path.replace("/", "-")).read_text("utf-8")
        for name, path in LICENCES.items()
    }


def _cache_name() -> str:
    return f"glsl-source-{digest(Path(__file__), OUR_SOURCE, *COMPILER)}"


def _build(folder: Path) -> None:
    if missing := what_is_missing():
        raise UserError(f"A game with shaders needs their translator, and compiling that needs {missing}.")
    archives = source_archives((), (GLSLANG, SPIRV_CROSS))
    with (
        tempfile.TemporaryDirectory() as scratch,
        step("Compiling the shader translator (once, about four minutes)"),
    ):
        work = Path(scratch).resolve()
        env = CrossBuildEnv(work, "The shader translator", archives)
        compiler = sys.executable, next((env.programs.parent / "lib").glob("emscripten-*")) / "em++.py"
        shutil.copy(OUR_SOURCE, work)
        template = ("-i", "glslang/build_info.h.tmpl", "-o", "glslang/glslang/build_info.h")
        env.run(sys.executable, "glslang/build_info.py", "glslang", *template)
        files = [path.relative_to(work) for pattern in SOURCES.split() for path in sorted(work.glob(pattern))]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(lambda file: env.run(*compiler, "-c", *FLAGS, file, "-o", f"{file}.o"), files))
        env.run(*compiler, *LINK_FLAGS, *(f"{file}.o" for file in files), "-o", MODULE)
        shutil.copyfile(work / MODULE, folder / MODULE)
        for path in LICENCES.values():
            shutil.copyfile(work / path, folder / path.replace("/", "-"))
