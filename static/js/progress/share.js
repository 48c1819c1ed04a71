// Share: the device's share sheet, else the clipboard, else text to copy by hand.

import "../daily/countdown.js";
import { copyText, offerByHand } from "../site/clipboard.js";
import { gettext, pgettext } from "../site/words.js";

const CONFIRMATION_MS = 2500;

/** @param {HTMLElement} button */
async function share(button) {
  const text = button.dataset.shareText ?? "";
  const url = new URL(button.dataset.sharePath ?? "/", location.href).href;
  if (navigator.share) {
    try {
      return await navigator.share({ text, url });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  const message = `${text}\n${url}`;
  if (await copyText(message)) sayCopied(button);
  else offerToCopy(button, message);
}

/** @param {HTMLElement} button */
function sayCopied(button) {
  const label = button.querySelector("[aria-live]");
  if (!label) return;
  label.textContent = gettext("Copied");
  setTimeout(() => (label.textContent = pgettext("button", "Share")), CONFIRMATION_MS);
}

/**
 * @param {HTMLElement} button
 * @param {string} message
 */
function offerToCopy(button, message) {
  document.querySelector(".share-by-hand")?.remove();
  const field = document.createElement("textarea");
  Object.assign(field, { className: "share-by-hand", readOnly: true, rows: 5 });
  field.setAttribute("aria-label", gettext("Copy this to share your result"));
  button.before(field);
  offerByHand(field, message);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-share-text]");
  if (button instanceof HTMLElement) share(button);
});
