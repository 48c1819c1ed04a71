// Copying the link to a league or a match.

import { copyText } from "../site/clipboard.js";

const CONFIRMATION_MS = 2500;

const field = /** @type {HTMLInputElement | null} */ (document.querySelector(".invitation input"));
const button = document.querySelector("[data-copy-invitation]");
const label = button?.querySelector("[aria-live]");

if (field && button && label) {
  const usual = label.textContent;
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    if (!(await copyText(field.value))) return field.focus();
    label.textContent = button.getAttribute("data-done");
    setTimeout(() => (label.textContent = usual), CONFIRMATION_MS);
  });
}
