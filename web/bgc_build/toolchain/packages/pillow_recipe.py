"""How Pillow is compiled, with JPEG and FreeType. The browser's Python holds zlib, which PNG needs."""

import os
import re
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ...target import EXTENSION_SUFFIX
from .. import archives
from ..archives import Archive
from ..pygame.libraries import FREETYPE_FILES, UNUSED_FREETYPE_MODULES
from .cross_build import CrossBuildEnv

PILLOW = Archive("pillow", "11.3.0", "3828ee7586cd0b2091b6209e5ad53e20d0649bbe87164a459d0676e035e8f523")
JPEG = Archive("libjpeg-turbo", "2.1.5", "254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c")
ZLIB = Archive("zlib", "1.3.1", "60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb")
FROM_PYPI = (PILLOW,)
FROM_DEBIAN = (JPEG, ZLIB, *(archive for archive in archives.FROM_DEBIAN if archive.package == "freetype"))
DURATION = "about a minute"
JPEG_SETTINGS = {
    "JPEG_LIB_VERSION": "62",
    "VERSION": JPEG.version,
    "LIBJPEG_TURBO_VERSION_NUMBER": "2001005",
    "BITS_IN_JSAMPLE": "8",
    "BUILD": "0",
    "INLINE": "inline",
    "THREAD_LOCAL": "",
    "CMAKE_PROJECT_NAME": JPEG.package,
    "SIZE_T": "4",
    "COPYRIGHT_YEAR": "1991-2023",
}
FLAGS = f"""
    -O2 -DNDEBUG -DHAVE_LIBZ -DHAVE_LIBJPEG -DFT2_BUILD_LIBRARY -DPILLOW_VERSION="{PILLOW.version}"
    -Ipython -Izlib -Ilibjpeg-turbo -Ifreetype/include
"""
IMAGING_FILES = "_imaging decode encode map display outline path"
LICENCES = ("pillow/LICENSE", "libjpeg-turbo/LICENSE.md", "libjpeg-turbo/README.ijg", "freetype/docs/FTL.TXT")


def build(env: CrossBuildEnv) -> dict[str, bytes]:
    source, freetype = env.folder / "pillow/src", env.folder / "freetype"
    listed = freetype / "include/freetype/config/ftmodule.h"
    listed.write_text(UNUSED_FREETYPE_MODULES.sub("", listed.read_text(encoding="utf-8")), encoding="utf-8")
    modules = {
        "_imaging": [
            *(source / f"{name}.c" for name in IMAGING_FILES.split()),
            *sorted(source.glob("libImaging/*.c")),
            *_configured_jpeg(env.folder / JPEG.package),
        ],
        "_imagingft": [
            source / "_imagingft.c",
            *(freetype / f"src/{name}.c" for name in FREETYPE_FILES.split()),
        ],
        "_imagingmath": [source / "_imagingmath.c"],
        "_imagingmorph": [source / "_imagingmorph.c"],
    }
    files = {f"PIL/{path.name}": path.read_bytes() for path in source.glob("PIL/*.py")}
    files |= {f"PIL/{name}{EXTENSION_SUFFIX}": _module(env, name, paths) for name, paths in modules.items()}
    return files | env.description("pillow", PILLOW.version, *LICENCES)


def _configured_jpeg(folder: Path) -> list[Path]:
    """Writes the headers that CMake would, with every option off. Gives the files to compile."""
    for template in folder.glob("j*.h.in"):
        text = re.sub("#cmakedefine.*", "", template.read_text(encoding="utf-8"))
        header = re.sub(r"@(\w+)@", lambda name: JPEG_SETTINGS[name[1]], text)
        template.with_suffix("").write_text(header, encoding="utf-8")
    project = (folder / "CMakeLists.txt").read_text(encoding="utf-8")
    names = re.findall(r"set\(JPEG_SOURCES ([^)]*)", project)[0].split()
    return [folder / name for name in (*names, "jsimd_none.c")]


def _module(env: CrossBuildEnv, name: str, sources: Iterable[Path]) -> bytes:
    def compiled(source: Path) -> Path:
        env.run(env.folder / "bin/cc", "-c", *FLAGS.split(), source, "-o", source.with_suffix(".o"))
        return source.with_suffix(".o")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        env.run(env.folder / "bin/cc", *pool.map(compiled, sources), "-o", name + EXTENSION_SUFFIX)
    return (env.folder / f"{name}{EXTENSION_SUFFIX}").read_bytes()
