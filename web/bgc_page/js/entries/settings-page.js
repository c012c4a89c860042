/** The "Sound and records" page. */

import { tr, trPlural } from "../language/translate.js";
import { askWhichToKeep } from "../records/conflict.js";
import { bindHistory, showHistory } from "../records/history.js";
import { bindKeyForm, keysToOffer } from "../records/key-form.js";
import { clearRecords, countSavedRuns, exportRecords, importRecords } from "../records/transfer.js";
import { recoverAllScores } from "../saves/scores.js";
import { all, byId, on, page, pageData } from "../shared/dom.js";
import { bindPageGamepad } from "../shared/page-gamepad.js";
import { bindSettings, changeSetting } from "../shared/settings.js";

/** @type {import("../records/transfer.js").Site} */
const site = pageData();
const dialog = /** @type {HTMLDialogElement} */ (byId("sure"));
/** The sound settings of the file that was imported last. @type {Record<string, unknown>} */
let offeredSettings = {};
/** Its keys, if they differ from this device's. @type {unknown} */
let offeredKeys;

/** @param {string} text @param {Record<string, unknown>} offered @param {unknown} [keys] */
function report(text, offered = {}, keys = undefined) {
  byId("outcome").textContent = text;
  offeredSettings = offered;
  byId("take-settings").hidden = !Object.keys(offered).length;
  offeredKeys = keys;
  byId("take-keys").hidden = !keys;
  showHistory();
}

async function showProtection() {
  const granted = await navigator.storage?.persisted?.().catch(() => false);
  byId("persistence").textContent = granted
    ? tr("This browser has agreed not to clear them by itself.")
    : tr("This browser has not promised to keep them. The site asks it to whenever you earn something.");
}

bindSettings();
bindKeyForm();
bindHistory();
showProtection();
const recovered = recoverAllScores(site.plainGames).then(showHistory);

on(byId("export"), "click", async () => {
  await recovered;
  const { file, outcome } = await exportRecords(site);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = "bgc-records.json";
  link.click();
  report(tr("Your records have been saved as {file}.", { file: link.download }) + outcome);
});

const [picker] = all("#import");
on(picker, "change", async () => {
  if (!picker.files?.[0]) return;
  await recovered;
  const { outcome, offered, keys } = await importRecords(picker.files[0], site, askWhichToKeep);
  picker.value = "";
  report(outcome, offered, keysToOffer(keys));
  showProtection();
});

on(byId("take-settings"), "click", () => {
  for (const [name, value] of Object.entries(offeredSettings)) changeSetting(name, value);
  report(tr("The file's sound settings now hold on this device."), {}, offeredKeys);
  picker.focus();
});

on(byId("take-keys"), "click", () => {
  changeSetting("keys", offeredKeys);
  report(tr("The file's keys now hold on this device."), offeredSettings);
  picker.focus();
});

on(byId("clear"), "click", () => {
  const count = countSavedRuns(site);
  byId("saved-runs").textContent = count
    ? trPlural("So does your saved run.", "So do your {count} saved runs.", count)
    : "";
  dialog.showModal();
});
on(byId("really-clear"), "click", async () => {
  await recovered;
  report(await clearRecords(site));
});
bindPageGamepad("a, button, [type=range]", () => history.back());
// An embedded game's Change Keys leads here, and must not open the rest of the site in its host's page.
if (new URLSearchParams(location.search).get("embed") === "1") page.embed = "";
