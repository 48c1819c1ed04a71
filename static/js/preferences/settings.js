/** Saves each setting as it is changed, in order, and shows a new look at once. */

import { takeOnProvisions } from "../device/provisions.js";
import { withStorage } from "../device/unwritten.js";
import { matchBrowserBars } from "../site/browser-bars.js";
import { gettext } from "../site/words.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("settings"));
const status = /** @type {HTMLElement} */ (document.getElementById("settings-status"));
const inputs = [...form.querySelectorAll("input")].filter(({ type }) => type !== "hidden");

// The server words the page and draws the court letters, so these need the page again.
const REDRAWN_FOR = ["language", "english_courts"];
const LATE_KEY = "freecell-late-settings";

let isOutdated = false;
let isRedrawing = false;
/** @type {{name: string, value: string, checked: boolean}[]} */
const lateChanges = [];
let isLeaving = false;
let saving = Promise.resolve();
let unsaved = 0;

/**
 * The class that an input gives the page while it is checked.
 * @param {HTMLInputElement} input
 */
function classOf({ name, value }) {
  return {
    table: `table-${value}`,
    card_back: `back-${value}`,
    appearance: `appearance-${value}`,
    four_colour: "four-colour",
    large_print: "large-print",
  }[name];
}

function showLooks() {
  for (const input of inputs) {
    const name = classOf(input);
    if (name) document.documentElement.classList.toggle(name, input.checked);
  }
  matchBrowserBars();
}

/**
 * @param {string} text
 * @param {"success" | "error"} tone
 */
function say(text, tone) {
  const notice = document.createElement("p");
  notice.className = `notice ${tone}`;
  notice.textContent = text;
  status.replaceChildren(notice);
}

/**
 * @param {string} name
 * @param {string} value
 * @returns {Promise<string | null>} Why it was not saved, if it was not.
 */
async function send(name, value) {
  const body = new URLSearchParams({
    [name]: value,
    csrfmiddlewaretoken: form.csrfmiddlewaretoken.value,
  });
  try {
    const response = await fetch(form.action, { method: "POST", body, keepalive: true });
    if (response.ok) return null;
    if (response.status === 400) {
      return gettext("Not saved: %(reason)s", { reason: await response.text() });
    }
    if (response.status === 429) {
      return gettext("Not saved: that was too many changes at once. Please wait a moment.");
    }
    return gettext("Not saved: something went wrong. Please reload the page.");
  } catch {
    return gettext("Not saved: there is no connection. Please try again.");
  }
}

/**
 * `defaultChecked` holds what the server has, which is what a failure goes back to.
 * @param {HTMLInputElement} changed
 * @param {boolean} isOn
 */
async function save(changed, isOn) {
  const isRadio = changed.type === "radio";
  const failure = await send(changed.name, isRadio ? changed.value : isOn ? "on" : "off");
  for (const input of inputs.filter(({ name }) => name === changed.name)) {
    const shown = input.checked;
    if (!failure) input.defaultChecked = input === changed && isOn;
    input.checked = failure ? input.defaultChecked : shown;
  }
  showLooks();
  if (failure) say(failure, "error");
  else {
    say(gettext("Saved"), "success");
    takeOnProvisions(); // The table that opens offline goes by the settings kept on the device.
    isOutdated ||= REDRAWN_FOR.includes(changed.name);
  }
  unsaved -= 1;
  if (isOutdated && !unsaved && !failure && !isLeaving) redraw(changed);
}

/** @param {HTMLInputElement} input Gets the focus back, so that the arrow keys can go on. */
function redraw({ name }) {
  history.replaceState({ saved: name }, "");
  isRedrawing = true;
  location.reload();
}

/**
 * The page that is on its way was drawn without this change, so it must make it again.
 * @param {HTMLInputElement} input
 */
function handOn({ name, value, checked }) {
  lateChanges.push({ name, value, checked });
  withStorage((kept) => kept.setItem(LATE_KEY, JSON.stringify(lateChanges)), "sessionStorage");
}

/** @param {Storage} kept */
function takeOver(kept) {
  const changes = JSON.parse(kept.getItem(LATE_KEY) ?? "[]");
  kept.removeItem(LATE_KEY);
  for (const { name, value, checked } of history.state?.saved ? changes : []) {
    const input = inputs.find((each) => each.name === name && each.value === value);
    if (input) input.checked = checked;
  }
}

withStorage(takeOver, "sessionStorage");

if (history.state?.saved) {
  const group = inputs.filter(({ name }) => name === history.state.saved);
  (group.find(({ checked }) => checked) ?? group[0])?.focus({ preventScroll: true });
  history.replaceState(null, "");
  say(gettext("Saved"), "success");
}

/** @param {HTMLInputElement} input */
function takeChange(input) {
  const isOn = input.checked;
  if (isRedrawing) handOn(input);
  showLooks();
  unsaved += 1;
  saving = saving.then(() => save(input, isOn));
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement) takeChange(target);
});

// What was handed on, or changed with a key before this script arrived.
for (const input of inputs) {
  const isChosen = input.checked || input.type !== "radio";
  if (isChosen && input.checked !== input.defaultChecked) takeChange(input);
}

form.addEventListener("submit", (event) => event.preventDefault());

// The next page must not be drawn with the old settings.
document.addEventListener("click", async (event) => {
  const link = event.target instanceof Element && event.target.closest("a[href]");
  if (!unsaved || !(link instanceof HTMLAnchorElement) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  isLeaving = link.pathname !== location.pathname;
  await saving;
  location.assign(link.href);
});
