/** Takes a wait for a download off all of the interpreter's clocks. Where waits overlap, the time counts once.
 * @param {any} emscripten @param {number} began when the wait that has just ended began */
export function discountWait(emscripten, began) {
  const now = performance.now();
  emscripten.waitedMs = (emscripten.waitedMs ?? 0) + now - Math.max(began, emscripten.waitedUntil ?? 0);
  emscripten.waitedUntil = now;
}
