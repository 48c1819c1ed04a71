/** Opens and closes dialogs: `data-open-dialog="id"`, `data-close-dialog`, or a tap outside. */

/**
 * A backdrop's events are its dialog's, so only the coordinates tell them apart.
 * @param {MouseEvent} event
 */
function isOnBackdrop({ target, clientX, clientY }) {
  if (!(target instanceof HTMLDialogElement)) return false;
  const { left, right, top, bottom } = target.getBoundingClientRect();
  return clientX < left || clientX > right || clientY < top || clientY > bottom;
}

/**
 * Open a dialog, and give the value of the button that closed it: empty for any other way out.
 * @param {HTMLDialogElement} dialog
 */
export async function askInDialog(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue;
}

// Selecting text in a field and letting go outside must not close the dialog.
let pressedOnBackdrop = false;
document.addEventListener("pointerdown", (event) => {
  pressedOnBackdrop = isOnBackdrop(event);
});

document.addEventListener("click", (event) => {
  const { target } = event;
  if (!(target instanceof Element)) return;
  const id = target.closest("[data-open-dialog]")?.getAttribute("data-open-dialog");
  if (id || target.closest("[data-close-dialog]") || (pressedOnBackdrop && isOnBackdrop(event))) {
    target.closest("dialog")?.close();
  }
  const dialog = id && document.getElementById(id);
  if (dialog instanceof HTMLDialogElement) {
    event.preventDefault();
    dialog.showModal();
  }
});
