// A form marked `data-signs-out` sends what is waiting first, and warns of what it could not send.

import { askInDialog } from "../site/dialogs.js";
import { showMessage } from "../site/messages.js";
import { gettext } from "../site/words.js";
import { assign } from "./changes.js";
import { ask, isUnanswered } from "./connection.js";
import { unsentOf } from "./copies.js";
import { deliver } from "./courier.js";
import { store } from "./store.js";

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement) || !("signsOut" in form.dataset)) return;
  event.preventDefault();
  await deliver();
  const warning = document.getElementById("unsent-moves");
  const mustAsk = unsentOf(store.kept) > 0 && warning instanceof HTMLDialogElement;
  if (mustAsk && !(await askInDialog(warning))) return;
  if (isUnanswered(await ask("GET", "/offline/"))) {
    const text = gettext(
      "That needs a connection, so nothing has changed. You have not been signed out.",
    );
    return showMessage(text).scrollIntoView({ block: "center" });
  }
  // Signing out can still fail, so only flag the copies: the next player's page deletes them.
  await store.change(assign, { isLeaving: true });
  form.submit();
});
