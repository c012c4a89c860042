/** What a game tells the page around it, and the commands that it takes from a parent page. */

import { on, page, pageData } from "./dom.js";
import { imposeMute, settings } from "./settings.js";
import { studio } from "./studio.js";

export const data = pageData();
export const query = new URLSearchParams(location.search);
export const framed = parent !== window;

/** @param {{type: string} & Record<string, unknown>} event */
export function emit(event) {
  const detail = { source: "bgc", v: 1, game: data.id, ...event };
  document.dispatchEvent(new CustomEvent(`bgc:${event.type}`, { detail }));
  if (framed) parent.postMessage(detail, "*");
}

/** Loads the page again, and keeps a mute that the host has imposed. */
export function reloadPage() {
  if (studio) return studio.restart();
  if (!framed || settings.muted === (query.get("muted") === "1")) return location.reload();
  query.set("muted", settings.muted ? "1" : "0");
  location.replace(`${location.pathname}?${query}`);
}

/** @param {(command: string) => void} send */
export function bindCommands(send) {
  if (query.get("muted") === "1") imposeMute(true);
  on(window, "message", ({ source, data: message }) => {
    if (!framed || source !== parent || message?.source !== "bgc" || message.v !== 1) return;
    if (["mute", "unmute"].includes(message.type)) imposeMute(message.type === "mute");
    if (message.type === "restart" && page.state === "error") reloadPage();
    else if (["pause", "resume", "restart"].includes(message.type)) send(message.type);
  });
}
