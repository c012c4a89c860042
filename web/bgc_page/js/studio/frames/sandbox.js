/** A frame that runs frame.js, with an origin of its own. It can reach nothing of the site's but what it is handed.
 *
 * A stranger's code may be running in it, so all that it sends is treated as that stranger's input. */

import { tr } from "../../language/translate.js";
import { byId, on } from "../../shared/dom.js";
import { data, siteFile } from "../data.js";
import { connect, GREETING } from "./calls.js";

export class Sandbox {
  element = Object.assign(document.createElement("iframe"), { title: tr("Your game"), inert: true });
  /** What the frame may call besides `file`. @type {Record<string, (...values: any[]) => unknown>} */
  handlers = {
    file: (url) => (data.paths.includes(url) ? siteFile(url) : Promise.reject(new Error(`There is no ${url}.`))),
  };
  #removed = new AbortController();
  #channel = new MessageChannel();
  #call = connect(this.#channel.port1, this.handlers);
  #ready;

  /** @param {"game" | "builder"} job */
  constructor(job) {
    this.#ready = this.#start(job);
    this.#ready.catch(() => this.remove());
  }

  get isRemoved() {
    return this.#removed.signal.aborted;
  }

  /** @param {string} job */
  async #start(job) {
    const script = await (await siteFile(data.frame)).text();
    this.#removed.signal.throwIfAborted();
    this.element.setAttribute("sandbox", "allow-scripts allow-pointer-lock");
    this.element.allow = "autoplay *; fullscreen *; gamepad *";
    this.element.srcdoc = `<!doctype html>${byId("phrases").outerHTML}<script>${script}</script>`;
    const greeted = new AbortController();
    const greet = (/** @type {MessageEvent} */ { source, data: message }) => {
      if (source !== this.element.contentWindow || message !== GREETING) return;
      greeted.abort();
      source?.postMessage(GREETING, { targetOrigin: "*", transfer: [this.#channel.port2] });
    };
    on(window, "message", greet, greeted.signal);
    byId("frames").append(this.element);
    await this.#call("boot", job, data.files, data.startup[job]);
  }

  /** Calls the frame once its Python is up. @param {string} name @param {unknown[]} values */
  async call(name, ...values) {
    await this.#ready;
    return this.#call(name, ...values);
  }

  remove() {
    this.#removed.abort();
    this.#channel.port1.close();
    this.element.remove();
  }
}
