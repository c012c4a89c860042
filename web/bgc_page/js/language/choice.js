/** Which of a site's languages a visitor gets. */

export const CHOICE_KEY = "bgc_language";

/** @param {string} tag */
const languageOf = (tag) => tag.split("-")[0];

/** Gives the one that is asked for, or else the player's choice, the browser's, or the first of `offered`.
 * @param {string[]} offered @param {string | null} asked */
export function chooseLanguage(offered, asked) {
  let chosen = null;
  try {
    chosen = localStorage.getItem(CHOICE_KEY);
  } catch {}
  for (const wish of [asked, chosen, ...navigator.languages]) {
    const tag = wish?.toLowerCase().replace("_", "-") ?? "";
    const found =
      offered.find((it) => it.toLowerCase() === tag) ??
      offered.find((it) => it === languageOf(tag)) ??
      offered.find((it) => languageOf(it) === languageOf(tag));
    if (found) return found;
  }
  return offered[0];
}
