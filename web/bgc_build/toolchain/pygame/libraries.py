"""What the wheel is compiled from: each library's files and flags, and the few changes to their source."""

import re
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

from ...support.patching import replace_once
from ...support.tools import run_tool
from . import speedups

BASE = "base"
"""The module that every game loads. The other modules are the runtime's extras."""
VECTOR, SCALAR = "vector", "scalar"
"""The drawing code of BASE is compiled twice: with SIMD for our wheel, and without, as in Pyodide's."""
INCLUDES = """
    generated libsdl2/include libsdl2-image/include libsdl2-mixer/include libsdl2-mixer/src
    libsdl2-mixer/src/codecs libsdl2-ttf freetype/include python pygame-ce/src_c pygame-ce/src_c/include
    harfbuzz/src mpg123/src/include libmodplug/src libmodplug/src/libmodplug
"""
IMAGE_FORMATS = "BMP GIF JPG LBM PCX PNG PNM QOI SVG TGA XCF XPM XV"
CYTHON_MODULES = ("video", "audio", "mixer", "sdl2")
FREETYPE_FILES = """
    base/ftsystem base/ftinit base/ftdebug base/ftbase base/ftbbox base/ftglyph base/ftbitmap base/ftstroke
    base/ftmm base/ftsynth autofit/autofit truetype/truetype type1/type1 cff/cff cid/type1cid pfr/pfr
    type42/type42 winfonts/winfnt pcf/pcf bdf/bdf psaux/psaux pshinter/pshinter sfnt/sfnt psnames/psnames
    smooth/smooth raster/raster cache/ftcache gzip/ftgzip lzw/ftlzw
"""
# pygame has no way to ask for these.
UNUSED_FREETYPE_MODULES = re.compile(r"FT_USE_MODULE.*(sdf|svg)_renderer.*")
MPG123_FILES = """
    libmpg123/dct64 libmpg123/equalizer libmpg123/feature libmpg123/format libmpg123/frame libmpg123/icy
    libmpg123/icy2utf8 libmpg123/id3 libmpg123/index libmpg123/layer1 libmpg123/layer2 libmpg123/layer3
    libmpg123/lfs_wrap libmpg123/libmpg123 libmpg123/ntom libmpg123/optimize libmpg123/parse libmpg123/readers
    libmpg123/stringbuf libmpg123/synth libmpg123/synth_8bit libmpg123/synth_real libmpg123/synth_s32
    libmpg123/tabinit compat/compat compat/compat_str
"""
MPG123_SETTINGS = """
    OPT_GENERIC REAL_IS_FLOAT IEEE_FLOAT ACCURATE_ROUNDING GAPLESS FRAME_INDEX INDEX_SIZE=1000 SIZEOF_OFF_T=8
    HAVE_DIRENT_H HAVE_STRERROR HAVE_STRINGS_H HAVE_SYS_STAT_H HAVE_SYS_TYPES_H HAVE_UNISTD_H NO_ERRORMSG
    NO_WARNING
"""
# This leaves out what SDL_ttf never calls. HarfBuzz's own HB_LEAN would also change how text is set.
HARFBUZZ_SETTINGS = """
    HAVE_FREETYPE HB_NO_PRAGMA_GCC_DIAGNOSTIC HB_NO_MT HB_NO_ATEXIT HB_NO_BITMAP HB_NO_BUFFER_MESSAGE
    HB_NO_BUFFER_SERIALIZE HB_NO_BUFFER_VERIFY HB_NO_CFF HB_NO_COLOR HB_NO_DRAW HB_NO_FACE_COLLECT_UNICODES
    HB_NO_MATH HB_NO_META HB_NO_MMAP HB_NO_NAME HB_NO_OPEN HB_NO_PAINT HB_NO_STYLE HB_NO_SUBSET_LAYOUT
"""
PLAIN_CPP = ["-fno-exceptions", "-fno-rtti", "-fno-threadsafe-statics"]


@dataclass(frozen=True)
class Library:
    """Source files that are compiled with the same flags."""

    module: str
    """The WebAssembly module that they are linked into, or else VECTOR or SCALAR."""
    files: list[Path]
    flags: list[str]


def prepare_sources(work: Path, stdlib: Path) -> None:
    """Does what the libraries' own build systems would do before compiling."""
    # mpg123 insists on this header, though it gets its settings as flags.
    (work / "generated").mkdir()
    (work / "generated/config.h").touch()
    (work / "python/pyconfig.h").write_text(pyconfig_header(stdlib), encoding="utf-8")

    modules = work / "freetype/include/freetype/config/ftmodule.h"
    modules.write_text(UNUSED_FREETYPE_MODULES.sub("", modules.read_text(encoding="utf-8")), encoding="utf-8")
    # This renderer stops the interpreter at its first call of WebGL.
    config = work / "libsdl2/include/SDL_config_emscripten.h"
    without = replace_once(config.read_text(encoding="utf-8"), "#define SDL_VIDEO_RENDER_OGL_ES2 1", "")
    config.write_text(without, encoding="utf-8")
    for codec in ("mpg123", "modplug"):
        _call_directly(work / f"libsdl2-mixer/src/codecs/music_{codec}.c", codec)
    speedups.edit_sources(work)


def cythonize(work: Path, failure: str) -> None:
    """Translates pygame._sdl2 to C."""
    sources = [f"pygame/_sdl2/{name}.pyx" for name in CYTHON_MODULES]
    command: list[str | Path] = [sys.executable, work / "cython/cython.py", "-3", "--no-docstrings", *sources]
    run_tool(command, cwd=work / "pygame-ce/src_c/cython", failure=failure)


def pyconfig_header(stdlib: Path) -> str:
    """Pyodide ships no headers, but its sysconfig data holds the values of its pyconfig.h."""
    with zipfile.ZipFile(stdlib) as library:
        source = library.read("_sysconfigdata__emscripten_wasm32-emscripten.py").decode()
    defined = [*re.findall(r"'(\w+)': ([1-9]\d*)[,}]", source), ("_GNU_SOURCE", "1")]
    return "#pragma once\n" + "".join(f"#define {name} {value}\n" for name, value in defined)


def _call_directly(path: Path, codec: str) -> None:
    """SDL_mixer calls a codec through a table of addresses, but an extra has none until it is loaded."""
    source = replace_once(
        path.read_text(encoding="utf-8"),
        f"    {codec}.FUNC = FUNC; \\\n    if ({codec}.FUNC == NULL)",
        "    if (0)",
    )
    # libmodplug has no ModPlug_Tell, so that one stays an empty entry of the table.
    source = re.sub(rf"\b{codec}\.(?!ModPlug_Tell)(\w+\()", r"\1", source)
    path.write_text(source, encoding="utf-8")


def libraries(work: Path, emscripten: Path, failure: str) -> list[Library]:
    """The slowest to compile come first."""
    pygame, sdl, mixer = work / "pygame-ce/src_c", work / "libsdl2/src", work / "libsdl2-mixer/src"
    get_version = work / "pygame-ce/buildconfig/get_version.py"
    pygame_flags = [
        "-DBUILD_STATIC=1",
        *run_tool([sys.executable, get_version, "--macros"], failure=failure).split(),
    ]
    port = (emscripten / "tools/ports/sdl2.py").read_text(encoding="utf-8")
    ported = re.findall(r"srcs = '''(.*?)'''", port, re.DOTALL)[0].split()
    threads = [f"thread/generic/SDL_sys{name}.c" for name in ("cond", "mutex", "sem", "thread", "tls")]
    images = sorted((work / "libsdl2-image/src").glob("IMG*.c"))
    drawing = [pygame / "base.c", pygame / "rotozoom.c"]
    vector_flags = [*pygame_flags, *speedups.PYGAME_FLAGS]
    sdl_flags, sdl_drawing = ["-fwrapv-pointer"], [sdl / name for name in speedups.SDL_FILES]
    return [
        Library(VECTOR, [*drawing, *(pygame / name for name in speedups.PYGAME_FILES)], vector_flags),
        Library(
            "shaping", [work / "harfbuzz/src/harfbuzz.cc"], ["-Os", *PLAIN_CPP, *_defines(HARFBUZZ_SETTINGS)]
        ),
        Library(SCALAR, drawing, pygame_flags),
        Library(
            VECTOR,
            [pygame / name for name in speedups.PYGAME_TRANSFORM_FILES],
            [*vector_flags, *(f"-D{name}=unused_{name}" for name in speedups.REPEATED_BY_TRANSFORM_FILES)],
        ),
        Library(VECTOR, sdl_drawing, [*sdl_flags, *speedups.FLAGS]),
        Library(SCALAR, sdl_drawing, sdl_flags),
        Library(BASE, [pygame / "bitmask.c", pygame / "SDL_gfx/SDL_gfxPrimitives.c"], pygame_flags),
        Library(
            BASE,
            [work / f"freetype/src/{name}.c" for name in FREETYPE_FILES.split()],
            ["-O2", "-DFT2_BUILD_LIBRARY"],
        ),
        Library(BASE, [sdl / name for name in ported + threads if name not in speedups.SDL_FILES], sdl_flags),
        Library(
            BASE,
            sorted([*mixer.glob("*.c"), *mixer.glob("codecs/*.c")]),
            [
                *_defines("MUSIC_WAV MUSIC_OGG OGG_USE_STB MUSIC_MP3_MPG123 MUSIC_MOD_MODPLUG"),
                "-DMODPLUG_HEADER=<modplug.h>",
            ],
        ),
        Library(VECTOR, [work / "libsdl2-ttf/SDL_ttf.c"], ["-DTTF_USE_HARFBUZZ=1", *speedups.PYGAME_FLAGS]),
        Library(SCALAR, [work / "libsdl2-ttf/SDL_ttf.c"], ["-DTTF_USE_HARFBUZZ=1"]),
        Library(
            "images",
            [path for path in images if path.stem not in ("IMG_WIC", "IMG_xxx")],
            ["-DUSE_STBIMAGE", *(f"-DLOAD_{name}" for name in IMAGE_FORMATS.split())],
        ),
        Library(
            "mp3", [work / f"mpg123/src/{name}.c" for name in MPG123_FILES.split()], _defines(MPG123_SETTINGS)
        ),
        Library(
            "trackers",
            sorted((work / "libmodplug/src").glob("*.cpp")),
            ["-std=gnu++14", *PLAIN_CPP, *_defines("HAVE_STDINT_H HAVE_SETENV HAVE_SINF")],
        ),
        Library("sdl2", [pygame / f"cython/pygame/_sdl2/{name}.c" for name in CYTHON_MODULES], pygame_flags),
    ]


def _defines(names: str) -> list[str]:
    return [f"-D{name}" for name in names.split()]
