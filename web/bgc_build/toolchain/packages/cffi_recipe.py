"""How cffi is compiled. The browser's Python holds libffi, so only that library's headers are needed."""

import re

from ...target import EXTENSION_SUFFIX
from ..archives import Archive
from .cross_build import CrossBuildEnv

CFFI = Archive("cffi", "1.17.1", "1c39c6016c32bc48dd54561950ebd6836e1670f2ae46128f67cf49e789c52824")
LIBFFI = Archive("libffi", "3.4.8", "cbb7f0b3b095dc506387ec1e35b891bfb4891d05b90a495bc69a10f2293f80ff")
FROM_PYPI = (CFFI,)
FROM_DEBIAN = (LIBFFI,)
DURATION = "a few seconds"
LIBFFI_SETTINGS = {
    "VERSION": LIBFFI.version,
    "TARGET": "wasm32",
    "HAVE_LONG_DOUBLE": "1",
    "FFI_EXEC_TRAMPOLINE_TABLE": "0",
}
FLAGS = ("-O2", "-DNDEBUG", "-DFFI_BUILDING=1", "-Ipython", "-Ilibffi/include", "-Ilibffi/src/wasm32")


def build(env: CrossBuildEnv) -> dict[str, bytes]:
    work = env.folder
    template = (work / "libffi/include/ffi.h.in").read_text(encoding="utf-8")
    header = re.sub(r"@(\w+)@", lambda name: LIBFFI_SETTINGS[name[1]], template)
    (work / "libffi/include/ffi.h").write_text(header, encoding="utf-8")
    module = f"_cffi_backend{EXTENSION_SUFFIX}"
    env.run(work / "bin/cc", "-c", *FLAGS, "cffi/src/c/_cffi_backend.c", "-o", "backend.o")
    env.run(work / "bin/cc", "backend.o", "-o", module)
    files = {f"cffi/{path.name}": path.read_bytes() for path in (work / "cffi/src/cffi").glob("*.py")}
    files[module] = (work / module).read_bytes()
    return files | env.description("cffi", CFFI.version, "cffi/LICENSE")
