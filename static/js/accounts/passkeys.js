/** Says why a passkey could not be used; django-allauth's script only logs it. */

import { gettext } from "../site/words.js";

/** @type {Record<string, string>} */
const REASONS = {
  NotAllowedError: gettext(
    "No passkey was used: it was cancelled, or this device has none for this site.",
  ),
  InvalidStateError: gettext("This device already has a passkey for your account."),
  SecurityError: gettext(
    "Passkeys work only where the site has a name, such as localhost, not a number.",
  ),
};

document.addEventListener("allauth.error", (event) => {
  const notice = /** @type {HTMLElement} */ (document.getElementById("passkey-problem"));
  const { exception } = /** @type {CustomEvent<{ exception: Error }>} */ (event).detail;
  event.preventDefault();
  notice.textContent =
    REASONS[exception.name] ?? gettext("This browser could not use a passkey just now.");
  notice.hidden = false;
});

// The button is a submit button so that Enter works, but the form must wait for the passkey.
document
  .getElementById("add-passkey")
  ?.addEventListener("click", (event) => event.preventDefault());
