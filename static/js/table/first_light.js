// Polls a new deal's light while the table's other modules are on their way. So it imports nothing.

// None at first: a timer would wait until the browser has laid the table out.
const PAUSES_MS = [0, 0, 30, 60, 120, 250, 500];

/** @param {HTMLLinkElement} poll */
async function showOnceGreen({ href, dataset }) {
  for (const pause of PAUSES_MS) {
    if (pause) await new Promise((resolve) => setTimeout(resolve, pause));
    if (pause && "ready" in document.documentElement.dataset) return; // light.js is polling.
    const response = await fetch(href);
    const reply = new DOMParser().parseFromString(await response.text(), "text/html");
    const green = reply.querySelector('[data-light="green"]');
    if (document.readyState === "loading") {
      await new Promise((resolve) => document.addEventListener("readystatechange", resolve));
    }
    // The table may have been set meanwhile, and a move made.
    const isSameBoard = document.getElementById("board")?.dataset.position === dataset.dealt;
    if (green && isSameBoard) document.querySelector('[data-light="checking"]')?.replaceWith(green);
    if (!reply.querySelector('[data-light="checking"]')) return;
  }
}

const poll = document.getElementById("first-light");
// The table's own poll follows, and deals with whatever went wrong.
if (poll instanceof HTMLLinkElement) showOnceGreen(poll).catch(() => {});
