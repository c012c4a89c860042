"""The notices and licences of what the runtime ships."""

from pathlib import Path

from .stock import pyodide_lock, pyodide_version
from .wheel import inputs, source

TEXTS = Path(__file__).parent / "notices"

CHANGED = (
    "This copy is changed to start sooner. The changes, and the code that makes them from the original, are "
    "in the source of BGC (the Browser Game Collection), under web/bgc_build/runtime."
)
OFFICIAL_WHEEL = (
    "Pyodide's build of pygame-ce also links Emscripten's ports of image, font and sound libraries, such as "
    "libpng, libjpeg, HarfBuzz, Ogg and Vorbis, under their own permissive licences. Its recipe names them: "
    "https://github.com/pyodide/pyodide-recipes. This software is based in part on the work of the "
    "Independent JPEG Group."
)


def licence_texts(wheel: Path) -> dict[str, str]:
    """By component. The versions of pygame's libraries are known only for the wheel compiled here."""
    lock = pyodide_lock()
    compiled_here = wheel.name == source.WHEEL_NAME
    versions = {
        archive.package: f" {archive.version}" if compiled_here else "" for archive in inputs.ARCHIVES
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
        f"pygame-ce {wheel.name.split('-')[1]}": _text(
            "LGPL-2.1",
            "Source: https://github.com/pygame-community/pygame-ce. It includes SDL_gfx, (c) A. Schiffler.",
            CHANGED,
            *([] if compiled_here else [OFFICIAL_WHEEL]),
        ),
        "Free Sans Bold, pygame's default font": _text(
            "GPL-2.0",
            "Copyright 2002 Free Software Foundation. Source: https://www.gnu.org/software/freefont/",
        ),
        ", ".join(name + versions[package] for name, package in sdl.items()): _text(
            "SDL", "They include stb_image, stb_vorbis, miniz and TinyJPEG, which are in the public domain."
        ),
        f"FreeType{versions['freetype']}": _text(
            "FreeType",
            "Portions of this software are copyright (c) 2024 The FreeType Project (www.freetype.org). "
            "All rights reserved.",
        ),
    }


def _text(licence: str, *notices: str) -> str:
    return "\n\n".join([*notices, (TEXTS / f"{licence}.txt").read_text(encoding="utf-8")])
