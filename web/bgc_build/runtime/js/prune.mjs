/**
 * node prune.mjs ACORN JOB.json: prints Emscripten's glue without its own OpenGL, OpenAL and SDL 1.
 *
 * pygame brings its own SDL, and a game with shaders fetches its own OpenGL. The job has the `glue`, the names that
 * the interpreter `imports`, and those that are `kept` because pygame imports them.
 */

import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const [acorn, jobFile] = process.argv.slice(2);
/** @type {{glue: string, imports: string[], kept: string[]}} */
const { glue, imports, kept } = JSON.parse(readFileSync(jobFile, "utf8"));
const { parse, tokenizer } = createRequire(import.meta.url)(acorn);

const FUNCTION = /^_?((emscripten_)?(gl|egl|alc?|glut|glew|glfw)[A-Z]|(SDL|IMG|Mix|TTF)_|emscripten_(webgl|alc)_?)/;
const HELPER = /^(GL|GLUT|GLEW|EGL|AL|SDL)$|^(webgl|emscriptenWebGL|_?_gl)/;
/** A call of one of these fails. They share one function, as each would otherwise cost time at every start. */
const ABSENT =
  'var absentFunction=Object.assign(()=>{throw new Error("This runtime has no OpenGL of its own.")},{sig:"v"});';

/** @param {any} node @returns {any[] | undefined} the statements among which `wasmImports` is declared */
function findBody(node) {
  if (!node || typeof node !== "object") return;
  if (Array.isArray(node) && node.some((it) => it?.declarations?.[0].id.name === "wasmImports")) return node;
  for (const child of Object.values(node)) {
    const found = findBody(child);
    if (found) return found;
  }
}

/** Gives the name that a statement only declares, describes or exports. @param {any} statement */
function subjectOf({ id, declarations, expression }) {
  if (declarations) return declarations.length === 1 ? declarations[0].id.name : undefined;
  const { object, property } = expression?.left ?? {};
  return id?.name ?? (object?.name === "Module" ? property.value : property?.name === "sig" ? object.name : undefined);
}

const body = findBody(parse(glue, { ecmaVersion: "latest" })) ?? [];
const textOf = (/** @type {any} */ { start, end }) => glue.slice(start, end);
const statements = body.map((statement) => {
  const subject = subjectOf(statement) ?? "";
  let text = textOf(statement);
  if (subject === "wasmImports") {
    const entries = statement.declarations[0].init.properties.flatMap((/** @type {any} */ entry) => {
      const { name } = entry.key;
      if (!FUNCTION.test(name) || kept.includes(name)) return textOf(entry);
      return imports.includes(name) ? `${name}:absentFunction` : [];
    });
    text = `${ABSENT}var wasmImports={${entries}};`;
  }
  const isOptional = (FUNCTION.test(subject) || HELPER.test(subject)) && !text.includes("wasmExports");
  return { text, subject: isOptional ? subject : "" };
});

const bySubject = Object.create(null);
for (const { text, subject } of statements) bySubject[subject] = `${bySubject[subject] ?? ""}${text}\n`;
const used = new Set([""]);
for (const subject of used) {
  for (const { type, value } of tokenizer(bySubject[subject], { ecmaVersion: "latest" })) {
    if (type.label === "name" && value in bySubject) used.add(value);
  }
}
const rest = statements.filter(({ subject }) => used.has(subject)).map(({ text }) => text);
process.stdout.write(glue.slice(0, body[0].start) + rest.join("") + glue.slice(body.at(-1).end));
