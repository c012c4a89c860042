/** Completes pygame's names, from the list that bgc_build/studio/pygame_names.py has made. */

import { syntaxTree } from "@codemirror/language";
import { data, siteFile } from "./data.js";

/** @type {Record<string, [string, string, string][]> | undefined} */
let names;

/** @type {import("@codemirror/autocomplete").CompletionSource} */
export async function completePygame(context) {
  const typed = context.matchBefore(/[A-Za-z_][\w.]*\.\w*/);
  if (!typed || /String|Comment/.test(syntaxTree(context.state).resolveInner(context.pos, -1).name)) return null;
  names ??= await siteFile(data.names).then(
    async (file) => JSON.parse(await file.text()),
    () => undefined,
  );
  const dot = typed.text.lastIndexOf(".");
  const owner = typed.text.slice(0, dot).replace(/^pg\b/, "pygame");
  const isModule = new RegExp(`^import ${owner.split(".")[0]}\\b`, "m").test(context.state.sliceDoc(0, context.pos));
  const members = names && (owner.startsWith("pygame") ? names[owner] : !isModule && owner !== "self" && names["*"]);
  if (!members) return null;
  const options = members.map(([label, type, detail]) => ({ label, type, detail }));
  return { from: typed.from + dot + 1, options, validFor: /^\w*$/ };
}
