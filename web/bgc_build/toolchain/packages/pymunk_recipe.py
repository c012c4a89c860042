"""How pymunk 6 is compiled.

It has no wheel for the browser, and many of its calls are gone from version 7.
"""

import shutil
import sys
from pathlib import Path

from ...support.uv import uv_pip
from ...target import EXTENSION_SUFFIX
from .cross_build import CrossBuildEnv

DURATION = "about a minute"
TOOLS = ("cffi==2.1.1", "pycparser==3.12", "setuptools==80.9.0")
# On Windows, its script leaves out the solver that needs threads, which a browser lacks too.
WRITE_BINDINGS = """
import os, platform, runpy, cffi, setuptools
os.chdir("pymunk")
platform.system = lambda: "Windows"
runpy.run_path("pymunk/pymunk_extension_build.py")["ffibuilder"].emit_c_code("../bindings.c")
"""
FLAGS = ("-O2", "-DNDEBUG", "-w", "-Ipython", "-Ipymunk/Chipmunk2D/include")


def build(env: CrossBuildEnv, archive: Path, version: str) -> dict[str, bytes]:
    work, module = env.folder, f"_chipmunk{EXTENSION_SUFFIX}"
    shutil.unpack_archive(archive, work / "unpacked")
    next((work / "unpacked").iterdir()).rename(work / "pymunk")
    uv_pip("install", "--only-binary=:all:", "--target", work / "tools", *TOOLS, failure=env.failure)
    env.run(sys.executable, "-c", WRITE_BINDINGS)
    script = (work / "pymunk/pymunk/pymunk_extension_build.py").read_text(encoding="utf-8")
    flags = [*FLAGS, *(flag for flag in ["-DCP_OVERRIDE_MESSAGE"] if flag.removeprefix("-D") in script)]
    engine = [path for path in sorted(work.glob("pymunk/Chipmunk2D/src/*.c")) if path.stem != "cpHastySpace"]
    env.run(work / "bin/cc", "-c", *flags, "bindings.c", *engine)
    env.run(work / "bin/cc", "bindings.o", *(f"{path.stem}.o" for path in engine), "-o", module)
    files = {f"pymunk/{path.name}": path.read_bytes() for path in work.glob("pymunk/pymunk/*.py")}
    files[f"pymunk/{module}"] = (work / module).read_bytes()
    return files | env.description("pymunk", version, "pymunk/LICENSE.txt")
