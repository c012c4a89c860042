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

/* ALPHA_BLEND_COMP, for a channel in each 16-bit lane. */
ALWAYS_INLINE v128_t mix(v128_t source, v128_t under, v128_t alpha)
{
    v128_t change = wasm_i16x8_mul(wasm_i16x8_sub(source, under), alpha);
    return wasm_u16x8_shr(wasm_i16x8_add(wasm_i16x8_add(wasm_i16x8_shl(under, 8), source), change), 8);
}

typedef struct {
    v128_t order;         /* Where each byte of the destination is in the source. */
    v128_t surface_alpha; /* In each pixel's lowest byte. */
    v128_t padding;       /* The top byte of a pixel that has no alpha. */
} Blend;

/* ALPHA_BLEND, for four pixels. */
ALWAYS_INLINE v128_t blend_four(v128_t source, v128_t under, Blend how, int faded, int opaque)
{
    const v128_t low_bytes = wasm_i16x8_splat(0xff);
    v128_t alpha = wasm_u32x4_shr(source, 24);
    v128_t top = how.padding;
    source = wasm_i8x16_swizzle(source, how.order);
    if (faded) {
        alpha = divide_by_255(wasm_i16x8_mul(alpha, how.surface_alpha));
    }
    if (!opaque) {
        v128_t under_alpha = wasm_u32x4_shr(under, 24);
        v128_t both = divide_by_255(wasm_i16x8_mul(alpha, under_alpha));
        top = wasm_i32x4_shl(wasm_i32x4_sub(wasm_i32x4_add(alpha, under_alpha), both), 24);
        /* Where there is nothing underneath, the source's colour is copied. */
        alpha = wasm_v128_or(alpha, wasm_u32x4_shr(wasm_i32x4_eq(under_alpha, wasm_i32x4_splat(0)), 24));
    }
    alpha = wasm_v128_or(alpha, wasm_i32x4_shl(alpha, 16));
    v128_t red_and_blue = mix(wasm_v128_and(source, low_bytes), wasm_v128_and(under, low_bytes), alpha);
    v128_t green = mix(wasm_u16x8_shr(source, 8), wasm_u16x8_shr(under, 8), alpha);
    green = wasm_v128_and(wasm_i16x8_shl(green, 8), wasm_i32x4_splat(0xff00));
    return wasm_v128_or(wasm_v128_or(red_and_blue, green), top);
}

ALWAYS_INLINE void blend_rows(SDL_BlitInfo *info, Blend how, int faded, int opaque)
{
    const int width = info->width;
    Uint8 *from = info->s_pixels, *to = info->d_pixels;
    for (int rows = info->height; rows; rows--, from += info->s_skip, to += info->d_skip) {
        int left = width;
        for (; left >= 4; left -= 4, from += 16, to += 16) {
            wasm_v128_store(to, blend_four(wasm_v128_load(from), wasm_v128_load(to), how, faded, opaque));
        }
#pragma clang loop unroll(disable)
        for (; left; left--, from += 4, to += 4) {
            v128_t pixel = blend_four(wasm_v128_load32_zero(from), wasm_v128_load32_zero(to), how, faded, opaque);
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
        same_order ? wasm_i8x16_const(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
                   : wasm_i8x16_const(2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15),
        wasm_i32x4_splat(info->src_blanket_alpha),
        /* A colour key is compared with this byte too, so it must be what a desktop leaves there. */
        wasm_i32x4_splat(faded && same_order ? TOP_BYTE : 0),
    };
    /* Each call is compiled to a loop without the tests. */
    if (opaque) {
        faded ? blend_rows(info, how, 1, 1) : blend_rows(info, how, 0, 1);
    }
    else {
        faded ? blend_rows(info, how, 1, 0) : blend_rows(info, how, 0, 0);
    }
    return 1;
}
