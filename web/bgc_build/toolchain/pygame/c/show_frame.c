/* display.flip: puts a window's pixels on the canvas. SDL_emscriptenframebuffer.c includes this.
 *
 * SDL's own function sets each pixel's alpha from JavaScript. It also needs the window to have a canvas's order of
 * colours, whereas pygame's surfaces have a desktop's, and its fast blitters need the two to agree.
 */

#include <wasm_simd128.h>

int Emscripten_UpdateWindowFramebuffer(_THIS, SDL_Window *window, const SDL_Rect *rects, int numrects)
{
    static Uint32 *rgba;
    static int room;

    SDL_Surface *surface = ((SDL_WindowData *)window->driverdata)->surface;
    if (!surface) {
        return SDL_SetError("Couldn't find framebuffer surface for window");
    }
    const int count = surface->w * surface->h;
    if (count > room) {
        SDL_free(rgba);
        rgba = SDL_malloc(count * sizeof *rgba);
        room = rgba ? count : 0;
        if (!rgba) {
            return SDL_OutOfMemory();
        }
    }

    const Uint32 *from = surface->pixels;
    Uint32 *to = rgba;
    int at = 0;
    for (; at + 4 <= count; at += 4) {
        v128_t four = wasm_v128_load(from + at);
        four = wasm_i8x16_shuffle(four, four, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
        wasm_v128_store(to + at, wasm_v128_or(four, wasm_i32x4_splat(0xff000000)));
    }
    for (; at < count; at++) {
        to[at] = SDL_Swap32(from[at]) >> 8 | 0xff000000;
    }

    MAIN_THREAD_EM_ASM({
        var SDL2 = Module['SDL2'] ||= {};
        if (SDL2.ctxCanvas !== Module['canvas']) {
            SDL2.ctx = Module['createContext'](Module['canvas'], false, true);
            SDL2.ctxCanvas = Module['canvas'];
        }
        var pixels = new Uint8ClampedArray(HEAPU8.buffer, $2 >>> 0, $0 * $1 * 4);
        SDL2.ctx.putImageData(new ImageData(pixels, $0, $1), 0, 0);
    }, surface->w, surface->h, rgba);
    return 0;
}
