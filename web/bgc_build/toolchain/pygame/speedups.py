"""The changes that make our wheel draw quickly, most of them with WebAssembly's vector instructions.

Each takes effect only in a file that is compiled with FLAGS, so the same source also gives the plain code
that Pyodide's wheel has.
"""

from pathlib import Path

from ...support.patching import Edits, edited

OUR_C = Path(__file__).parent / "c"
FLAGS = ["-O2", "-msimd128", f"-I{OUR_C}", f"-ffile-prefix-map={OUR_C}=."]
PYGAME_FLAGS = [*FLAGS, "-msse2"]
"""Emscripten translates pygame's SSE2 code. SDL's is inline assembly in places, so it does without."""

PYGAME_FILES = ("simd_surface_fill_sse2.c", "simd_surface_fill_avx2.c")
PYGAME_TRANSFORM_FILES = ("simd_transform_sse2.c", "simd_transform_avx2.c")
REPEATED_BY_TRANSFORM_FILES = (
    "pg_has_avx2",
    *(f"pg_{name}_at_runtime_but_uncompiled" for name in ("avx2", "sse2", "neon")),
)
"""On a desktop those files are in a module of their own. Here base.c defines the same names."""
SDL_FILES = (
    *("video/SDL_blit_A.c", "video/SDL_blit_N.c", "video/SDL_fillrect.c", "video/SDL_stretch.c"),
    *("video/emscripten/SDL_emscriptenframebuffer.c", "cpuinfo/SDL_cpuinfo.c"),
)

_GUARDED_FILES = ("alphablit.c", "surface_fill.c", "transform.c")


def _instead(old: str, new: str) -> tuple[str, str]:
    return old, f"\n#ifdef __wasm_simd128__\n{new}\n#else\n{old}\n#endif\n"


def _before(old: str, new: str) -> tuple[str, str]:
    return old, f"\n#ifdef __wasm_simd128__\n{new}\n#endif\n{old}"


def _after(old: str, new: str) -> tuple[str, str]:
    return old, f"{old}\n#ifdef __wasm_simd128__\n{new}\n#endif\n"


def _stored_either_way(pixel: str, indent: int) -> tuple[str, str]:
    """A compiler can vectorise a choice between two values, but not a store that may be skipped."""
    unkeyed, margin = "(*src32 & rgbmask) != ckey", " " * indent
    old = f"if ({unkeyed}) {{\n{margin}    *dst32 = {pixel};\n{margin}}}"
    return _instead(old, f"{{ Uint32 under = *dst32; *dst32 = {unkeyed} ? {pixel} : under; }}")


UNROLLED = '_Pragma("clang loop unroll_count(8)")'
"""Each round of a loop has a fixed cost in a browser, which in these loops is as much as the work."""

_EDITS: dict[str, Edits] = {
    "pygame-ce/src_c/simd_surface_fill_sse2.c": [
        ("for (i = 0; i < n_iters_4; i++)", f"{UNROLLED} for (i = 0; i < n_iters_4; i++)"),
        _instead(
            "FILLERS_SHUFF(mult, color |= amask;, MULT_CODE)",
            '#include "multiply.c"\n'
            "FILLERS(mult, color |= amask;, mm128_dst = multiply(mm128_dst, mm128_color);)",
        ),
    ],
    # pygame's own unrolling jumps into the middle of a loop, which WebAssembly cannot do.
    "pygame-ce/src_c/simd_blitters_sse2.c": [
        _before(
            "#define RUN_SSE2_BLITTER(",
            f"#define PLAIN_LOOP(code, n, count) {UNROLLED} for (n = count; n > 0; n--) {{ code; }}",
        ),
        (f"LOOP_UNROLLED4({' ' * 31}\\", "PLAIN_LOOP(\\"),
    ],
    "pygame-ce/src_c/alphablit.c": [
        _after('#include "simd_blitters.h"', '#include "alpha_blit.c"'),
        _after(
            "info.src_blend != SDL_BLENDMODE_NONE &&\n                        info.src->Amask) {",
            "if (src != dst && blit_alpha_by_fours(&info)) break;\n"
            # pygame's SSE2 blitters take the top byte for alpha, whatever the format says.
            "if (!is_rgb_or_bgr(info.src)) { alphablit_alpha(&info); break; }",
        ),
        # So does its SSE2 premul_alpha, which games call only as they load.
        ("(PG_SURF_BytesPerPixel(src) == 4) && SDL_HasSSE2()", "0"),
    ],
    "libsdl2-ttf/SDL_ttf.c": [
        _before("static void Flush_Cache(TTF_Font *font)\n{", '#include "shape_once.c"'),
        _after("    int size = sizeof (font->cache) / sizeof (font->cache[0]);", "last.font = NULL;"),
        _before("/* Set global configuration */", "if (must_shape(font, text, hb_direction, hb_script)) {"),
        _after("hb_shape(font->hb_font, hb_buffer, userfeatures, 1);", "}"),
    ],
    # SDL would ask the processor.
    "libsdl2/src/cpuinfo/SDL_cpuinfo.c": [
        _instead("return CPU_FEATURE_AVAILABLE(CPU_HAS_SSE2);", "return SDL_TRUE;")
    ],
    # Loops that are unrolled by hand are not vectorised.
    "libsdl2/src/video/SDL_blit.h": [_instead("#define USE_DUFFS_LOOP\n", "")],
    "libsdl2/src/video/SDL_blit_N.c": [
        _stored_either_way("*src32 | mask", 20),
        _stored_either_way("*src32 & mask", 20),
        _stored_either_way("*src32", 20),
    ],
    "libsdl2/src/video/SDL_fillrect.c": [
        _instead(
            "SDL_memset4(pixels, color, w);", "for (int x = 0; x < w; x++) ((Uint32 *)pixels)[x] = color;"
        )
    ],
    "libsdl2/src/video/emscripten/SDL_emscriptenframebuffer.c": [
        _instead("SDL_PIXELFORMAT_BGR888", "SDL_PIXELFORMAT_RGB888"),
        _before(
            "int Emscripten_UpdateWindowFramebuffer(",
            '#include "show_frame.c"\n#define Emscripten_UpdateWindowFramebuffer unused',
        ),
    ],
}


def edit_sources(work: Path) -> None:
    for name in _GUARDED_FILES:
        # pygame turns its vector code off for Emscripten. The guards of grayscale and invert are written
        # the other way round, and stay: the SSE2 grayscale loses the alpha of every other pixel.
        path = work / "pygame-ce/src_c" / name
        source = path.read_text(encoding="utf-8")
        path.write_text(source.replace("#if !defined(__EMSCRIPTEN__)", "#ifdef __SSE2__"), encoding="utf-8")
    for name, edits in _EDITS.items():
        path = work / name
        path.write_text(edited(path.read_text(encoding="utf-8"), edits), encoding="utf-8")
