/** Writes and reads the records file. docs/storage.md has its format.
 *
 * It is JSON, with each piece of a saved file on a line of its own. Those lines are written and read one by one,
 * because a world of saves can be longer than the longest text that a browser can hold. */

import { tr } from "../language/translate.js";
import { fromRow, toRow } from "../saves/entries.js";
import { parse } from "../shared/storage.js";

/** @typedef {Map<string, import("../saves/entries.js").Entries>} SavesByGame */

const KIND = "bgc-records";
const NEWEST_VERSION = 2;
const BYTES_A_LINE = 3_000_000;
const SAVES_LINE = /^\{"game":.*\},?\r?$/s;
/** What is not on such lines came from LocalStorage, which holds far less. */
const MAX_OTHER_CHARACTERS = 200_000_000;
const NOT_OURS = tr("Not imported: {file} is not a records file, or is cut short. Choose one made by Export.");

/** @param {Record<string, string | undefined>} values from LocalStorage @param {SavesByGame} saves */
export function writeRecordsFile(values, saves) {
  /** @type {Blob[]} */
  const lines = [];
  const add = (/** @type {object} */ row) => lines.push(new Blob([lines.length ? ",\n" : "\n", JSON.stringify(row)]));
  for (const [game, entries] of saves) {
    for (const [name, entry] of entries) {
      let at = 0;
      do {
        const piece = { ...entry, bytes: entry.bytes?.subarray(at, at + BYTES_A_LINE) };
        add({ game, name, ...toRow(piece), at: at || undefined });
        at += BYTES_A_LINE;
      } while (at < (entry.bytes?.length ?? 0));
    }
  }
  // A file without saves is one that the older sites can import too.
  const text = JSON.stringify({ kind: KIND, v: lines.length ? NEWEST_VERSION : 1, values }, null, 1);
  const parts = lines.length ? [text.slice(0, -2), ',\n "saves": [', ...lines, "\n]\n}"] : [text];
  return new Blob(parts, { type: "application/json" });
}

/** Gives the file's lines, in the encoding that its byte-order mark names. @param {Blob} file */
async function* linesOf(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const decoder = new TextDecoder({ 65534: "utf-16le", 65279: "utf-16be" }[first * 256 + second] ?? "utf-8");
  let rest = "";
  for (let at = 0; at < file.size; at += BYTES_A_LINE) {
    const text = decoder.decode(await file.slice(at, at + BYTES_A_LINE).arrayBuffer(), { stream: true });
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
    if (rest.length > MAX_OTHER_CHARACTERS) throw new Error(NOT_OURS);
  }
  yield rest;
}

/** Puts the pieces of saved files together. A file with a damaged or absent piece is left out whole. */
class Pieces {
  /** @type {Map<string, {game: string, name: string, pieces: any[]}>} */
  #byName = new Map();
  damaged = 0;

  /** @param {any} row */
  add(row) {
    const { game, name, at = 0 } = row ?? {};
    if (typeof game !== "string" || typeof name !== "string") return void this.damaged++;
    const key = JSON.stringify([game, name]);
    if (!this.#byName.has(key)) this.#byName.set(key, { game, name, pieces: [] });
    this.#byName.get(key)?.pieces.push({ at, entry: fromRow(name, row) });
  }

  join() {
    /** @type {SavesByGame} */
    const saves = new Map();
    for (const { game, name, pieces } of this.#byName.values()) {
      let size = 0;
      const isWhole = pieces.every(({ at, entry }) => {
        const follows = entry && at === size;
        size += entry?.bytes?.length ?? 0;
        return follows;
      });
      if (!isWhole) {
        this.damaged++;
        continue;
      }
      const [{ entry }] = pieces;
      if (entry.bytes) {
        const bytes = new Uint8Array(size);
        for (const piece of pieces) bytes.set(piece.entry.bytes ?? [], piece.at);
        entry.bytes = bytes;
      }
      saves.set(game, (saves.get(game) ?? new Map()).set(name, entry));
    }
    return saves;
  }
}

/**
 * Reads a records file of any version. An error's message has braces for the file's name.
 * @param {Blob} file @returns {Promise<{values: Record<string, unknown>, saves: SavesByGame, damaged: number}>}
 */
export async function readRecordsFile(file) {
  const pieces = new Pieces();
  let others = "";
  try {
    for await (const line of linesOf(file)) {
      if (SAVES_LINE.test(line)) pieces.add(JSON.parse(line.replace(/,\r?$/, "")));
      else others += line;
      if (others.length > MAX_OTHER_CHARACTERS) throw new Error(NOT_OURS);
    }
  } catch {
    throw new Error(NOT_OURS);
  }
  const { kind, v, values, saves } = parse(others);
  if (kind === KIND && v > NEWEST_VERSION)
    throw new Error(tr("Not imported: {file} is from a newer version of this site."));
  if (kind !== KIND || typeof values !== "object" || !values) throw new Error(NOT_OURS);
  // An editor may have laid the lines out in its own way.
  for (const row of Array.isArray(saves) ? saves : []) pieces.add(row);
  return { values, saves: pieces.join(), damaged: pieces.damaged };
}
