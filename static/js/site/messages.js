/** Notices. Their button dismisses them, and over the table so does a timer or a tap. */

import { gettext } from "./words.js";

const READING_MS = 6000;

export const NEEDS_A_CONNECTION = gettext(
  "That needs a connection. Please try again when you are online.",
);
export const SERVER_IS_BUSY = gettext("The server is busy. Please try again.");

/**
 * Add a warning to those that the server rendered, in place of any with the same words.
 * @param {string} text
 * @param {HTMLElement} [link]
 */
export function showMessage(text, link) {
  let list = document.querySelector(".messages");
  if (!list) {
    list = Object.assign(document.createElement("div"), { className: "messages paper" });
    list.role = "status";
    (document.getElementById("main") ?? document.body).prepend(list);
  }
  const spare = /** @type {HTMLTemplateElement} */ (document.getElementById("spare-notice"));
  const message = /** @type {HTMLElement} */ (spare.content.children[0].cloneNode(true));
  message.querySelector("p")?.append(text, ...(link ? [" ", link] : []));
  [...list.children].find(({ textContent }) => textContent === message.textContent)?.remove();
  list.append(message);
  return message;
}

/** Warnings and errors stay until they are dismissed. */
function clearTheTable() {
  for (const notice of document.querySelectorAll(".felt > .messages > :is(.success, .info)")) {
    if (!notice.matches(":focus-within")) notice.remove();
  }
}

setTimeout(clearTheTable, READING_MS);

document.addEventListener("pointerdown", ({ target }) => {
  if (target instanceof Element && !target.closest(".messages")) clearTheTable();
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) target.closest("[data-dismiss]")?.closest(".notice")?.remove();
});
