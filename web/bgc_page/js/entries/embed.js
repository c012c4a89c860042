/** The <bgc-game> element: a poster that becomes the game's frame when it is pressed. */

import { chooseLanguage } from "../language/choice.js";
import { fill } from "../language/fill.js";

/** @typedef {{titles: Record<string, string>, messages: Record<string, string>}} Words */

/** Written in by the build. `shape` and `touchShape` are the frame's width over its height.
 * `words` are in the site's `own` language, and `files` have them in the others.
 * @type {{games: Record<string, {poster: string, shape: number, touchShape: number}>, own: string, words: Words, files: Record<string, string>}} */
// @ts-expect-error: the bundler defines it
const { games, own, words: ownWords, files } = BUILD;
const root = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
const EVENTS = ["ready", "start", "score", "level", "pause", "resume", "gameover", "error"];

// The height comes from a box inside the element, so that a host's own `height` is not capped with it.
const STYLE = `
:host{--bgc-window:calc(100svh - 16px);display:block;position:relative;width:100%;overflow:hidden;
min-height:min(400px,var(--bgc-window))}:host([hidden]){display:none}
:host::before{content:"";display:block;width:100%;max-height:var(--bgc-window)}
div{overflow:hidden;background:#120c1f;color:#fff8ec;font:700 18px/1.3 system-ui,sans-serif}
div,iframe,button,img{position:absolute;inset:0;width:100%;height:100%;border:0}
img{object-fit:contain;image-rendering:pixelated;opacity:.75}
button{background:none;font:inherit;cursor:pointer}
button:focus-visible{outline:4px solid #fff8ec;outline-offset:-6px}
span{position:relative;display:inline-block;padding:.7em 1.1em;background:#ffd447;color:#120c1f;
box-shadow:0 0 0 4px #120c1f,0 6px 0 4px #120c1f}
span:before{content:"";display:inline-block;margin-right:.5em;border:.4em solid #0000;border-left:.65em solid;border-right:0}
button:hover span{background:#fff3a3}p{margin:1em}`;

/** @type {<K extends keyof HTMLElementTagNameMap>(tag: K, properties?: object) => HTMLElementTagNameMap[K]} */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Labels something at once, and again when the visitor's language has come.
 * @param {string | null} asked @param {(tr: typeof fill, titles: Words["titles"]) => void} label */
function inLanguage(asked, label) {
  const use = (/** @type {Words} */ { messages, titles }) =>
    label((text, values) => fill(messages[text] ?? text, values), titles);
  const file = files[chooseLanguage([own, ...Object.keys(files)], asked)];
  use(ownWords);
  if (file)
    fetch(new URL(file, root))
      .then((response) => response.json())
      .then(use, () => {});
}

class BgcGame extends HTMLElement {
  static observedAttributes = ["game", "seed", "mode", "lang", "muted", "autoload"];

  #box = make("div");
  // A constructed sheet works under a host's Content-Security-Policy, where a <style> would not.
  #sheet = new CSSStyleSheet();
  /** @type {HTMLIFrameElement | undefined} */
  #frame;
  #connected = false;
  #ready = false;
  #hasFailed = false;
  /** @type {string[]} */
  #waiting = [];

  constructor() {
    super();
    this.#sheet.replaceSync(STYLE);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [this.#sheet];
    shadow.append(this.#box);
  }

  pause() {
    this.#command("pause");
  }

  resume() {
    this.#command("resume");
  }

  restart() {
    this.#command("restart");
  }

  mute() {
    this.#command("mute");
  }

  unmute() {
    this.#command("unmute");
  }

  connectedCallback() {
    this.#connected = true;
    addEventListener("message", this.#hear);
    this.#show(false);
  }

  disconnectedCallback() {
    this.#connected = this.#ready = false;
    removeEventListener("message", this.#hear);
  }

  /** @param {string} name @param {string | null} before @param {string | null} now */
  attributeChangedCallback(name, before, now) {
    if (!this.#connected || before === now) return;
    if (name === "muted") this.#command(now === null ? "unmute" : "mute");
    else if (name !== "autoload" || !this.#frame) this.#show(name !== "game" && !!this.#frame);
  }

  /** @param {boolean} loaded */
  #show(loaded) {
    const id = this.getAttribute("game") ?? "";
    this.#frame = undefined;
    this.#ready = this.#hasFailed = false;
    if (!Object.hasOwn(games, id)) {
      const note = make("p");
      inLanguage(this.lang, (tr) => {
        note.textContent = tr("There is no game called “{id}”. This site has: {games}.", {
          id,
          games: Object.keys(games).join(", "),
        });
      });
      const message = note.textContent;
      this.#box.replaceChildren(note);
      queueMicrotask(() => this.#emit({ source: "bgc", v: 1, game: id, type: "error", message }));
      return;
    }
    const { poster, shape, touchShape } = games[id];
    this.#sheet.replaceSync(
      `${STYLE}:host::before{aspect-ratio:${shape}}@media(pointer:coarse){:host::before{aspect-ratio:${touchShape}}}`,
    );
    if (loaded || this.hasAttribute("autoload")) {
      const src = new URL(`${id}/?embed=1`, root);
      for (const name of ["seed", "mode", "lang"]) {
        if (this.hasAttribute(name)) src.searchParams.set(name, this.getAttribute(name) ?? "");
      }
      if (this.hasAttribute("muted")) src.searchParams.set("muted", "1");
      const frame = make("iframe", { src });
      inLanguage(this.lang, (_, titles) => frame.setAttribute("title", titles[id]));
      this.#frame = frame;
      this.#frame.setAttribute("allow", "autoplay; fullscreen; gamepad; clipboard-write");
      this.#box.replaceChildren(this.#frame);
      return;
    }
    const onclick = () => {
      this.#show(true);
      const frame = this.#frame;
      frame?.focus({ preventScroll: true });
      // A page from another site loads in a new process, which does not inherit the focus.
      frame?.addEventListener("load", () => {
        if (this.shadowRoot?.activeElement === frame) frame.contentWindow?.focus();
      });
    };
    const button = make("button", { type: "button", onclick });
    const label = make("span");
    inLanguage(this.lang, (tr, titles) => label.replaceChildren(tr("Play {game}", { game: titles[id] })));
    button.append(make("img", { src: new URL(poster, root), alt: "" }), label);
    this.#box.replaceChildren(button);
  }

  /** @param {MessageEvent} event */
  #hear = ({ source, data }) => {
    if (!source || source !== this.#frame?.contentWindow || data?.source !== "bgc" || !EVENTS.includes(data.type))
      return;
    this.#hasFailed = data.type === "error";
    if (data.type === "ready") {
      this.#ready = true;
      for (const type of this.#waiting.splice(0)) this.#command(type);
    }
    this.#emit(data);
  };

  /** @param {{type: string} & Record<string, unknown>} detail */
  #emit(detail) {
    this.dispatchEvent(new CustomEvent(`bgc:${detail.type}`, { detail, bubbles: true }));
  }

  /** @param {string} type */
  #command(type) {
    const startsAfresh = this.#hasFailed && type === "restart";
    if (this.#ready || startsAfresh) this.#frame?.contentWindow?.postMessage({ source: "bgc", v: 1, type }, "*");
    else this.#waiting.push(type);
    if (startsAfresh) this.#ready = this.#hasFailed = false;
  }
}

if (!customElements.get("bgc-game")) customElements.define("bgc-game", BgcGame);
