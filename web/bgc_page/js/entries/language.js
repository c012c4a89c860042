/** Runs at the end of every page's body, before its script, and puts the page into the visitor's language.
 *
 * Another language's file holds the whole body. It is written into the page as a script, so that it has taken
 * its place before the page's own script looks for anything. If it cannot be had, the page stays as it is. */

import { CHOICE_KEY, chooseLanguage } from "../language/choice.js";

/** Written in by the build. A page with no `root` can be served in any folder, and calls `bgcLanguageFrom`.
 * @type {{own: string, files: Record<string, string>, root: string | null}} */
// @ts-expect-error: the bundler defines it
const { own, files, root } = BUILD;
/** On a slow line, the page shows in its own language after this long. */
const HIDDEN_MS = 3000;

const thisScript = /** @type {Element} */ (document.currentScript);
const asked = new URLSearchParams(location.search).get("lang");
const language = chooseLanguage([own, ...Object.keys(files)], asked);
const veil = language !== own && root !== null ? document.body.animate({ opacity: [0, 0] }, HIDDEN_MS) : undefined;
const unveil = () => veil?.cancel();
/** A plain game's page puts another localStorage in `window`. @type {Storage | undefined} */
let storage;
try {
  storage = localStorage;
} catch {}

Object.assign(window, {
  /** @param {string} tag @param {string} title @param {string} body */
  bgcTranslate(tag, title, body) {
    while (thisScript.previousSibling) thisScript.previousSibling.remove();
    document.body.insertAdjacentHTML("afterbegin", body);
    document.documentElement.lang = tag;
    document.title = title;
    unveil();
  },
  /** @param {string} folder the site's */
  bgcLanguageFrom: (folder) =>
    new Promise((done) => {
      if (language === own) return done(0);
      const src = folder + files[language];
      document.head.append(Object.assign(document.createElement("script"), { src, onload: done, onerror: done }));
    }),
});
if (veil) document.write(`<script src="${root}${files[language]}"></${"script"}>`);

document.addEventListener("DOMContentLoaded", () => {
  unveil();
  // A language that the address asks for holds on the site's other pages too.
  for (const link of asked ? document.querySelectorAll("a") : []) {
    if (link.origin !== location.origin || link.getAttribute("href")?.startsWith("#")) continue;
    const query = new URLSearchParams(link.search);
    query.set("lang", language);
    link.search = `${query}`;
  }
});

document.addEventListener("change", (/** @type {any} */ { target }) => {
  if (!target.matches("[data-language]")) return;
  const address = new URL(location.href);
  try {
    /** @type {Storage} */ (storage).setItem(CHOICE_KEY, target.value);
    address.searchParams.delete("lang");
  } catch {
    address.searchParams.set("lang", target.value);
  }
  history.replaceState(null, "", address);
  location.reload();
});
