// Tells a browser that is too old so. This is no module, and uses only what the oldest understand.

// The newest features that the pages need: Chrome 120, Firefox 128 and Safari 16.4 have them all.
if (
  !(
    "CSS" in window &&
    "registerProperty" in CSS &&
    "HTMLDialogElement" in window &&
    CSS.supports("mask-image", "none") &&
    CSS.supports("container-type", "size") &&
    CSS.supports("selector(:has(*))")
  )
) {
  const warning = /** @type {HTMLElement} */ (document.getElementById("old-browser"));
  warning.removeAttribute("hidden");
  warning.getElementsByTagName("button")[0].addEventListener("click", dismissOldBrowserWarning);
}

function dismissOldBrowserWarning() {
  /** @type {HTMLElement} */ (document.getElementById("old-browser")).setAttribute("hidden", "");
}
