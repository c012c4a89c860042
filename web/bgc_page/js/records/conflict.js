/** Asks the player which saves to keep, where a game has different ones on this device and in a file. */

import { formatDate, tr, trPlural } from "../language/translate.js";
import { FILE, FOLDER, ITEM, shortName } from "../saves/entries.js";
import { all, byId } from "../shared/dom.js";

/** @typedef {import("../saves/entries.js").Entry} Entry */

const MAX_ROWS = 5;
const MAX_TEXT = 40;

/** @param {Entry} entry */
function describe({ kind, bytes = new Uint8Array(), time, text = "" }) {
  if (kind === ITEM) return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text;
  if (kind !== FILE) return kind === FOLDER ? tr("A folder") : tr("Deleted");
  const size = trPlural("{count} byte", "{count} bytes", bytes.length);
  return time ? `${formatDate(time, { timeStyle: "short" })}, ${size}` : size;
}

/** @type {import("./merge-saves.js").Ask} */
export function askWhichToKeep({ title = "" }, conflicts) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("conflict"));
  byId("conflict-game").textContent = title;
  const rows = conflicts.slice(0, MAX_ROWS).map(({ name, ours, theirs }) => {
    const row = document.createElement("tr");
    for (const text of [shortName(name), describe(ours), describe(theirs)]) row.insertCell().textContent = text;
    return row;
  });
  all("tbody", dialog)[0].replaceChildren(...rows);
  const more = conflicts.length - rows.length;
  byId("conflict-more").textContent = more
    ? trPlural("{count} more differs too.", "{count} more differ too.", more)
    : "";
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "file");
  });
}
