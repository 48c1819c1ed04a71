// A match's page: being present for a race, and its countdown.

const TICK_MS = 50;
// As `LATE_FOR_THE_RACE` on the server.
const LONG_PAST_MS = 10_000;

// Polling is what says "I am here", so a page that is out of sight must keep quiet.
document.addEventListener("htmx:beforeRequest", (event) => {
  if (document.hidden && /** @type {Element} */ (event.target).id === "match-state") {
    event.preventDefault();
  }
});

/** Counts down from the time that the server gave, and then sends its form. */
class RaceCountdown extends HTMLElement {
  #timer = 0;

  connectedCallback() {
    const endsAt = performance.now() + Number(this.dataset.milliseconds);
    this.#timer = window.setInterval(() => this.#tick(endsAt - performance.now()), TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  /** @param {number} left In milliseconds. */
  #tick(left) {
    const text = String(Math.max(0, Math.ceil(left / 1000)));
    if (this.textContent !== text) this.textContent = text;
    // A hidden page waits, so that nobody's clock starts behind their back.
    if (left > 0 || document.hidden) return;
    clearInterval(this.#timer);
    if (left < -LONG_PAST_MS) return location.reload();
    this.closest("form")?.requestSubmit();
    // Offline the page stays. Back online, it asks the server where things stand.
    addEventListener("online", () => location.reload());
  }
}

customElements.define("race-countdown", RaceCountdown);
