/* pygame's alpha blit, four pixels at a time. alphablit.c includes this.
 *
 * It gives the pixels that pygame's own blitters give. Those have no vector code for a source whose red and blue
 * are not where the screen's are, as in a PNG until it is converted, and their SSE2 code takes one or two pixels at a
 * time if the surface has an alpha of its own or the destination has one.
 */

#include <wasm_simd128.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define TOP_BYTE 0xff000000

/* This is exact for every product of two bytes. */
ALWAYS_INLINE v128_t divide_by_255(v128_t x)
{
    return wasm_u16x8_shr(wasm_i16x8_add(wasm_i16x8_add(x, wasm_i16x8_splat(1)), wasm_u16x8_shr(x, 8)), 8);
}

/* The top byte of each 16-bit lane is what ALPHA_BLEND_COMP adds to the channel underneath, modulo 256. */
ALWAYS_INLINE v128_t change(v128_t source, v128_t under, v128_t alpha)
{
    return wasm_i16x8_add(wasm_i16x8_mul(wasm_i16x8_sub(source, under), alpha), source);
}

typedef struct {
    v128_t surface_alpha; /* In each pixel's lowest byte. */
    v128_t padding;       /* The top byte of a pixel that has no alpha. */
} Blend;

/* The cases that are each compiled to a loop of their own, which then has no tests in it. */
enum { SWAPPED = 1, FADED = 2, OPAQUE = 4 };

/* ALPHA_BLEND, for four pixels. */
ALWAYS_INLINE v128_t blend_four(v128_t source, v128_t under, Blend how, int kind)
{
    v128_t alpha = wasm_u32x4_shr(source, 24);
    v128_t top = how.padding;
    if (kind & SWAPPED) {
        source = wasm_i8x16_shuffle(source, source, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    }
    if (kind & FADED) {
        alpha = divide_by_255(wasm_i16x8_mul(alpha, how.surface_alpha));
    }
    if (!(kind & OPAQUE)) {
        v128_t under_alpha = wasm_u32x4_shr(under, 24);
        v128_t both = divide_by_255(wasm_i16x8_mul(alpha, under_alpha));
        top = wasm_i32x4_shl(wasm_i32x4_sub(wasm_i32x4_add(alpha, under_alpha), both), 24);
        /* Where there is nothing underneath, the source's colour is copied. */
        alpha = wasm_v128_or(alpha, wasm_u32x4_shr(wasm_i32x4_eq(under_alpha, wasm_i32x4_splat(0)), 24));
    }
    const int is_plain = (kind & ~SWAPPED) == OPAQUE;
    /* Both 16-bit lanes of a pixel get its alpha, which takes one instruction where it is the source's own. */
    const v128_t top_bytes = wasm_i8x16_const(3, -1, 3, -1, 7, -1, 7, -1, 11, -1, 11, -1, 15, -1, 15, -1);
    alpha = is_plain ? wasm_i8x16_swizzle(source, top_bytes) : wasm_v128_or(alpha, wasm_i32x4_shl(alpha, 16));

    const v128_t low_bytes = wasm_i16x8_splat(0xff), under_low = wasm_v128_and(under, low_bytes);
    v128_t red_and_blue = change(wasm_v128_and(source, low_bytes), under_low, alpha);
    red_and_blue = wasm_i8x16_add(wasm_u16x8_shr(red_and_blue, 8), under_low);
    v128_t green = change(wasm_u16x8_shr(source, 8), wasm_u16x8_shr(under, 8), alpha);
    green = wasm_v128_and(wasm_i8x16_add(green, under), wasm_i32x4_splat(0xff00));
    v128_t colours = wasm_v128_or(red_and_blue, green);
    return is_plain ? colours : wasm_v128_or(colours, top);
}

ALWAYS_INLINE void blend_rows(SDL_BlitInfo *info, Blend how, int kind)
{
    const int width = info->width;
    Uint8 *from = info->s_pixels, *to = info->d_pixels;
    for (int rows = info->height; rows; rows--, from += info->s_skip, to += info->d_skip) {
        int left = width;
        /* V8 makes its constants anew in each round of a loop, so the commonest blit has long rounds. */
        for (; (kind & ~SWAPPED) == OPAQUE && left >= 32; left -= 32) {
#pragma clang loop unroll(full)
            for (int count = 0; count < 8; count++, from += 16, to += 16) {
                wasm_v128_store(to, blend_four(wasm_v128_load(from), wasm_v128_load(to), how, kind));
            }
        }
        for (; left >= 4; left -= 4, from += 16, to += 16) {
            wasm_v128_store(to, blend_four(wasm_v128_load(from), wasm_v128_load(to), how, kind));
        }
#pragma clang loop unroll(disable)
        for (; left; left--, from += 4, to += 4) {
            v128_t pixel = blend_four(wasm_v128_load32_zero(from), wasm_v128_load32_zero(to), how, kind);
            wasm_v128_store32_lane(to, pixel, 0);
        }
    }
}

static int is_rgb_or_bgr(const PG_PixelFormat *format)
{
    return format->BytesPerPixel == 4 && format->Gmask == 0xff00 && (format->Rmask | format->Bmask) == 0xff00ff;
}

/* Returns 0, having drawn nothing, for a blit that it leaves to pygame. */
static int blit_alpha_by_fours(SDL_BlitInfo *info)
{
    const int opaque = !info->dst->Amask, faded = info->src_blanket_alpha != 255;
    const int backwards = info->s_pxskip < 0, same_order = info->src->Rmask == info->dst->Rmask;
    if (!is_rgb_or_bgr(info->src) || !is_rgb_or_bgr(info->dst) || backwards) {
        return 0;
    }
    /* In these two cases a desktop gives the destination an alpha that ALPHA_BLEND does not. */
    if (!opaque && (!same_order || info->dst_blend == SDL_BLENDMODE_NONE)) {
        return 0;
    }
    const Blend how = {
        wasm_i32x4_splat(info->src_blanket_alpha),
        /* A colour key is compared with this byte too, so it must be what a desktop leaves there. */
        wasm_i32x4_splat(faded && same_order ? TOP_BYTE : 0),
    };
#define CASE(kind) case kind: blend_rows(info, how, kind); break
    switch (!same_order * SWAPPED | faded * FADED | opaque * OPAQUE) {
        CASE(0);
        CASE(FADED);
        CASE(OPAQUE);
        CASE(OPAQUE | FADED);
        CASE(OPAQUE | SWAPPED);
        CASE(OPAQUE | FADED | SWAPPED);
    }
    return 1;
}
