/** What every page does. */

import "../device/device.js";
import { cookie } from "../device/player.js";
import { matchBrowserBars } from "./browser-bars.js";
import { gettext } from "./words.js";
import "./dialogs.js";
import { guardDialogsFromDoubleTaps } from "./double_taps.js";
import { NEEDS_A_CONNECTION, showMessage } from "./messages.js";

const LOOK_AGAIN_MS = 100;

/** Fetch the offline pages only after the light's first answer, so as not to slow it. */
function keepOfflineCopy() {
  if (document.querySelector('[data-light="checking"]')) {
    setTimeout(keepOfflineCopy, LOOK_AGAIN_MS);
    return;
  }
  const { lang, classList } = document.documentElement;
  const courts = classList.contains("english-courts") ? "english" : "own";
  const script = `/service-worker.js?language=${lang.toLowerCase()}&courts=${courts}`;
  // A private window may refuse, and then the site cannot be opened offline.
  navigator.serviceWorker?.register(script).catch(() => {});
}

/** Controls look and act disabled until every script of the page has run: css/site/controls.css. */
function announceReadiness() {
  let isWhole = "htmx" in window;
  const noteFailure = (/** @type {Event} */ { target }) => {
    if (target instanceof HTMLScriptElement) isWhole = false;
  };
  addEventListener("error", noteFailure, true);
  document.addEventListener("DOMContentLoaded", () => {
    document.documentElement.toggleAttribute("data-ready", isWhole);
    if (!isWhole) showMessage(gettext("Part of this page did not load. Please reload it."));
  });
}

announceReadiness();
guardDialogsFromDoubleTaps();
matchBrowserBars();
addEventListener("load", keepOfflineCopy);

// An offline page has no token, and one that was open during a sign-in has an old one.
document.addEventListener("htmx:configRequest", (/** @type {any} */ { detail }) => {
  detail.headers["X-CSRFToken"] = cookie("csrftoken");
});

document.addEventListener("htmx:sendError", (/** @type {any} */ { detail }) => {
  const wasPressed = ["click", "submit"].includes(detail.requestConfig.triggeringEvent?.type);
  if (wasPressed) showMessage(NEEDS_A_CONNECTION);
});

navigator.serviceWorker?.addEventListener("message", ({ data }) => {
  if (data !== "form not sent") return;
  document.querySelector("dialog[open] form[method=post]")?.closest("dialog")?.close();
  showMessage(NEEDS_A_CONNECTION).scrollIntoView({ block: "center" });
});
