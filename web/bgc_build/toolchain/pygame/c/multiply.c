/* The arithmetic of a fill with BLEND_MULT, for four pixels. simd_surface_fill_sse2.c includes this. */

#include <wasm_simd128.h>

/* pygame's (pixel * colour + 255) >> 8 is pixel - (pixel * (256 - colour) >> 8), which takes fewer instructions. */
static inline v128_t multiply(v128_t pixels, v128_t colour)
{
    v128_t rest = wasm_i16x8_sub(wasm_i16x8_splat(256), wasm_u16x8_extend_low_u8x16(colour));
    v128_t low = wasm_u16x8_shr(wasm_i16x8_mul(wasm_u16x8_extend_low_u8x16(pixels), rest), 8);
    v128_t high = wasm_u16x8_shr(wasm_i16x8_mul(wasm_u16x8_extend_high_u8x16(pixels), rest), 8);
    return wasm_i8x16_sub(pixels, wasm_u8x16_narrow_i16x8(low, high));
}
