/** What games use of pygbag's own page: its globals, its file picker, and Python functions as callbacks. */

import { crash } from "../loader/boot.js";
import { all, on } from "../shared/dom.js";

/** Pyodide frees a Python function when the call that it was passed to returns, and pygbag does not.
 * So one is left to the garbage collector here, and `setTimeout(function)` works. @param {any} emscripten */
function keepCallbacks(emscripten) {
  const destroy = emscripten.pyproxy_destroy;
  emscripten.pyproxy_destroy = (/** @type {any} */ proxy, /** @type {string} */ reason, /** @type {boolean} */ all) => {
    const borrowed = typeof proxy === "function" && reason?.startsWith("This borrowed proxy");
    if (borrowed) emscripten.gc_register_proxy(emscripten.PyProxy_getAttrsQuiet(proxy).shared);
    else destroy(proxy, reason, all);
  };
}

/** @param {any} python @param {AbortSignal} signal */
function bindPicker(python, signal) {
  const [picker] = all("#dlg_multifile");
  let count = 0;
  async function takeFiles() {
    const files = [...(picker.files ?? [])];
    picker.value = "";
    for (const file of files) {
      const path = `/tmp/upload-${count++}`;
      python.FS.writeFile(path, new Uint8Array(await file.arrayBuffer()));
      const fields = { name: file.name, size: file.size, mimetype: file.type, text: path };
      python.pyimport("platform").EventTarget.build("upload", JSON.stringify(fields));
    }
  }
  on(picker, "change", takeFiles, signal);
}

/** @param {any} python @param {AbortSignal} signal says when the run is discarded */
export function addPygbagNames(python, signal) {
  keepCallbacks(python._module);
  // The game does not call its callbacks, so their exceptions would reach only the console.
  on(window, "error", ({ error }) => error?.name === "PythonError" && crash(error), signal);
  bindPicker(python, signal);
  Object.assign(window, {
    // The page fits the canvas by itself.
    window_resize() {},
    MM: {
      // Games wait for this, which says that sound may play. Here they need not.
      UME: true,
      /** @param {string} path */
      download(path, download = path.split("/").pop()) {
        const href = URL.createObjectURL(new Blob([python.FS.readFile(path)]));
        Object.assign(document.createElement("a"), { href, download }).click();
      },
    },
  });
}
