"""The notices and licences of what the runtime ships."""

from pathlib import Path

from ..target import pyodide_lock, pyodide_version
from ..toolchain.archives import ARCHIVES
from .pygame_files import PygameFiles

TEXTS = Path(__file__).parent / "notices"

CHANGED = (
    "This copy is changed for use in a browser. The changes, and the code that makes them from the original, "
    "are in the source of BGC (the Browser Game Collection), under web/bgc_build/runtime."
)
OFFICIAL_WHEEL = (
    "Pyodide's build of pygame-ce also links Emscripten's ports of image, font and sound libraries, such as "
    "libpng, libjpeg, Ogg and Vorbis, under their own permissive licences. Its recipe names them: "
    "https://github.com/pyodide/pyodide-recipes. This software is based in part on the work of the "
    "Independent JPEG Group."
)


def licence_texts(pygame: PygameFiles) -> dict[str, str]:
    """Give each component's licence. Its libraries' versions are known only for a wheel of ours."""
    lock = pyodide_lock()
    versions = {
        archive.package: f" {archive.version}" if pygame.compiled_by_bgc else "" for archive in ARCHIVES
    }
    emscripten = lock["info"]["platform"].removeprefix("emscripten_").replace("_", ".")
    sdl = {
        "SDL": "libsdl2",
        "SDL_image": "libsdl2-image",
        "SDL_mixer": "libsdl2-mixer",
        "SDL_ttf": "libsdl2-ttf",
    }
    return {
        f"Pyodide {pyodide_version()}": _text(
            "MPL-2.0", "Source: https://github.com/pyodide/pyodide", CHANGED
        ),
        f"CPython {lock['info']['python']}": _text("Python", CHANGED),
        "Libraries inside CPython": _text(
            "Python-libraries",
            "HACL* is Copyright (c) INRIA, CMU and Microsoft Corporation, under the MIT licence.",
            "LLVM's C++ and compiler libraries are under the Apache License 2.0 with LLVM Exceptions.",
        ),
        f"Emscripten {emscripten}": _text("Emscripten"),
        "musl, in Emscripten": _text("musl"),
        f"pygame-ce {pygame.version}": _text(
            "LGPL-2.1",
            "Source: https://github.com/pygame-community/pygame-ce. It includes SDL_gfx, (c) A. Schiffler.",
            CHANGED,
            *([] if pygame.compiled_by_bgc else [OFFICIAL_WHEEL]),
        ),
        "Free Sans Bold, pygame's default font": _text(
            "GPL-2.0",
            "Copyright 2002 Free Software Foundation. Source: https://www.gnu.org/software/freefont/",
        ),
        ", ".join(name + versions[package] for name, package in sdl.items()): _text(
            "SDL",
            "They include stb_image, stb_vorbis, miniz and TinyJPEG, which are in the public domain, and "
            "NanoSVG, Copyright (c) 2013-14 Mikko Mononen, under the same terms as SDL.",
        ),
        f"FreeType{versions['freetype']}": _text(
            "FreeType",
            "Portions of this software are copyright (c) 2024 The FreeType Project (www.freetype.org). "
            "All rights reserved.",
        ),
        "The BDF and PCF readers, in FreeType": _text("FreeType-bitmap-fonts"),
        "QOI, in SDL_image": _text("QOI"),
        f"HarfBuzz{versions['harfbuzz']}": _text("HarfBuzz"),
        f"mpg123{versions['mpg123']}": _text(
            "LGPL-2.1", "Copyright (c) 1995-2020 by Michael Hipp and others. Source: https://www.mpg123.de"
        ),
        f"libmodplug{versions['libmodplug']}": "libmodplug is in the public domain.",
    }


def _text(licence: str, *notices: str) -> str:
    return "\n\n".join([*notices, (TEXTS / f"{licence}.txt").read_text(encoding="utf-8")])
