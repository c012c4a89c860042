"""A script that answers for a compiler, or for the browser's Python, to a build system made for desktops.

stand_in.py cc|c++|python EMSCRIPTEN_FOLDER BUILD_FOLDER ARGUMENTS...
"""

import json
import os
import subprocess
import sys
from pathlib import Path

# A script cannot import target.py, so cross_build.py passes these on.
PYTHON, SUFFIX = os.environ.get("BGC_TARGET_PYTHON", ""), os.environ.get("BGC_TARGET_SUFFIX", "")
ABI_FLAGS = ["-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"]
# A higher level would run wasm-opt, and conda-forge's is too old for this Emscripten.
LINK_FLAGS = ["-O1", "-g0", "-Wl,--compress-relocations", "-sSIDE_MODULE=2"]
DESKTOP_FLAGS = ("-shared", "-pthread", "-Wl,--start-group", "-Wl,--end-group")
WITHOUT_LINKING = {"-c", "-E", "-S", "--version"}


def compiler_arguments(given: list[str], build_folder: str) -> list[str]:
    arguments = [argument for argument in given if argument not in DESKTOP_FLAGS]
    arguments += [*ABI_FLAGS, f"-ffile-prefix-map={build_folder}=."]
    if WITHOUT_LINKING.isdisjoint(given):
        arguments += LINK_FLAGS
        output = Path(given[given.index("-o") + 1]).name if "-o" in given else ""
        if output.endswith(SUFFIX):
            arguments.append(f"-sEXPORTED_FUNCTIONS=_PyInit_{output.removesuffix(SUFFIX)}")
    return arguments


def describe_python(script: str, build_folder: str) -> None:
    """Runs Meson's python_info.py, and corrects its answer."""
    info = json.loads(subprocess.check_output([sys.executable, script]))
    headers = f"{build_folder}/python"
    info |= {"version": PYTHON, "platform": "emscripten-wasm32", "suffix": SUFFIX, "link_libpython": False}
    # With no pkg-config file to find, Meson takes the headers from these paths.
    info["variables"] |= {"INCLUDEPY": headers, "LIBPC": None, "LDVERSION": PYTHON}
    info["paths"] |= {"include": headers, "platinclude": headers}
    print(json.dumps(info))


def main(program: str, emscripten: str, build_folder: str, *given: str) -> None:
    arguments = list(given)
    if program != "python":
        driver = "emcc.py" if program == "cc" else "em++.py"
        arguments = [f"{emscripten}/{driver}", *compiler_arguments(arguments, build_folder)]
    elif given[0].endswith("python_info.py"):
        describe_python(given[0], build_folder)
        return
    os.execv(sys.executable, [sys.executable, *arguments])


if __name__ == "__main__":
    main(*sys.argv[1:])
