"""How NumPy is compiled: by its own copy of Meson, with the edits of numpy_integers.py."""

import json
import re
import sys
from pathlib import Path

from ...support.patching import edited
from ...support.uv import uv_pip
from ...target import EXTENSION_SUFFIX
from ..archives import Archive
from .cross_build import CrossBuildEnv
from .numpy_integers import EDITS

NUMPY = Archive("numpy", "2.2.5", "a9c0d994680cd991b1cb772e8b297340085466a6fe964bc9d4e80f5e2f43c291")
FROM_PYPI = (NUMPY,)
FROM_DEBIAN = ()
DURATION = "about five minutes"
TOOLS = ("cython==3.0.12", "ninja==1.13.0")
CROSS_FILE = """\
[binaries]
c = '{work}/bin/cc'
cpp = '{work}/bin/c++'
python = '{work}/bin/python'
ar = '{programs}/llvm-ar'
[properties]
needs_exe_wrapper = true
skip_sanity_check = true
longdouble_format = 'IEEE_QUAD_LE'
[host_machine]
system = 'emscripten'
cpu_family = 'wasm32'
cpu = 'wasm32'
endian = 'little'
"""
OPTIONS = """
    buildtype=plain optimization=2 b_ndebug=true blas=none lapack=none allow-noblas=true c_thread_count=0
    cpp_thread_count=0 disable-optimization=true disable-threading=true disable-highway=true
    disable-intel-sort=true disable-svml=true
"""
# All of these serve only NumPy's own tests.
NOT_BUILT = re.compile(r"tests\b|_simd\.|lapack_lite\.")


def build(env: CrossBuildEnv) -> dict[str, bytes]:
    work = env.folder
    for name, edits in EDITS.items():
        path = work / "numpy/numpy" / name
        path.write_text(edited(path.read_text(encoding="utf-8"), edits), encoding="utf-8")
    uv_pip("install", "--only-binary=:all:", "--target", work / "tools", *TOOLS, failure=env.failure)
    (work / "cross.ini").write_text(CROSS_FILE.format(work=work, programs=env.programs), encoding="utf-8")
    meson = (sys.executable, "numpy/vendored-meson/meson/meson.py")
    options = [f"-D{option}" for option in OPTIONS.split()]
    env.run(*meson, "setup", "build", "numpy", "--cross-file=cross.ini", *options)
    # Linking a side module finds every function. This one is not there, and large arrays would call it.
    config = work / "build/numpy/_core/config.h"
    config.write_bytes(re.sub(rb"#define HAVE_BACKTRACE\b.*", b"", config.read_bytes()))

    installed = json.loads((work / "build/meson-info/intro-installed.json").read_bytes())
    places = {Path(source): "numpy/" + place.partition("/numpy/")[2] for source, place in installed.items()}
    places = {source: place for source, place in places.items() if not NOT_BUILT.search(place)}
    modules = [
        source.relative_to(work / "build") for source in places if source.name.endswith(EXTENSION_SUFFIX)
    ]
    env.run(work / "tools/bin/ninja", "-C", "build", *modules)

    files = env.description("numpy", NUMPY.version, "numpy/LICENSE.txt", "numpy/LICENSES_bundled.txt")
    for source, place in places.items():
        for path in source.rglob("*.py") if source.is_dir() else [source]:
            name = (place / path.relative_to(source)).as_posix()
            if name.endswith((".py", EXTENSION_SUFFIX)) and "/tests/" not in name:
                files[name] = path.read_bytes()
    # numpy.testing imports this one file from among the tests.
    files["numpy/_core/tests/_natype.py"] = (work / "numpy/numpy/_core/tests/_natype.py").read_bytes()
    # This says how NumPy was built, and must not differ from one build to the next.
    files["numpy/__config__.py"] = files["numpy/__config__.py"].replace(bytes(work), b".")
    return files
