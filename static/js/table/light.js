// The light and the hint. Both belong to one position, and are cleared when it changes.

import { Arrow } from "../board/arrow.js";
import { learnFigures } from "../device/changes.js";
import { ask, connection, isPassing } from "../device/connection.js";
import { store } from "../device/store.js";
import { gettext } from "../site/words.js";
import { say } from "./notes.js";
import { byId, morph, spare } from "./page.js";
import { seat } from "./seat.js";

/** @import {Board} from "../board/board.js" */

const FIRST_POLL_MS = 30;
// Late enough that one poll nearly always brings the count.
const FIRST_COUNT_POLL_MS = 200;
// After the verdict and its count, nobody is waiting for what can still follow, such as par.
const FIRST_IDLE_POLL_MS = 400;
const BUSY_POLL_MS = 1000;
const SLOWEST_POLL_MS = 3000;
// Green waits for its count before it is announced, until the polls have slowed to this.
const COUNT_IS_LATE_MS = 900;

const isAwaited = () => document.querySelector('[data-light="checking"], .note.waiting') !== null;

/** Fires "stale" if the game has moved on. */
export class Light extends EventTarget {
  /** Incremented so that the replies to earlier polls are ignored. */
  #turn = 0;
  #timer = 0;
  #lastSaid = "";

  /** @param {Board} board */
  constructor(board) {
    super();
    this.arrow = new Arrow(board);
  }

  stop() {
    this.#turn += 1;
    this.#lastSaid = "";
    clearTimeout(this.#timer);
  }

  /** Clear the light and the hint: the new position has no verdict yet. */
  forget() {
    this.stop();
    byId("light").replaceChildren(spare(seat.isLit ? "light-checking" : "light-off"));
    byId("hint").replaceChildren();
    this.arrow.point(null);
  }

  /** Rewind and a hint that are already shown still hold, and stay. */
  showOffline() {
    const lamp = /** @type {HTMLElement} */ (byId("light").firstElementChild);
    const isOverAndKnown = seat.copy.game.status !== "playing" && lamp.dataset.light !== "checking";
    byId("hint").querySelector(".waiting")?.remove();
    if (!seat.isLit || isOverAndKnown || lamp.dataset.light === "offline") return;
    this.stop();
    lamp.replaceWith(spare("light-offline"));
  }

  /** Draw the hint's arrow, announce the verdict, and poll while more is to come. */
  watch(wait = 0) {
    this.#turn += 1;
    clearTimeout(this.#timer);
    const hint = /** @type {HTMLElement | null} */ (document.querySelector("[data-hint-card]"));
    const { hintCard: card, hintTo: place } = hint?.dataset ?? {};
    this.arrow.point(card && place ? { card, place } : null);
    const isCounting = byId("light").querySelector("[data-counting]") !== null;
    // The server was too busy to ask the solver. A count is then only for a player who lingers.
    const isPutOff = "putOff" in byId("light").dataset;
    if (!isCounting || isPutOff || wait >= COUNT_IS_LATE_MS) this.#announce();
    if (!("moreToCome" in byId("light").dataset)) return;
    // A server that is slow to answer is not helped by being asked more often.
    let least = FIRST_IDLE_POLL_MS;
    if (isAwaited()) least = Math.max(FIRST_POLL_MS, connection.roundTripMs);
    else if (isCounting) least = Math.max(FIRST_COUNT_POLL_MS, 4 * connection.roundTripMs);
    if (isPutOff) least = isAwaited() ? Math.max(least, BUSY_POLL_MS) : SLOWEST_POLL_MS;
    const pause = Math.max(wait, Math.min(least, SLOWEST_POLL_MS));
    this.#timer = setTimeout(() => this.#poll(pause), pause);
  }

  /** @param {number} waited */
  async #poll(waited) {
    // Polling restarts with `catchUp`, when the tab is shown.
    if (document.hidden) return;
    const turn = this.#turn;
    const { id, version, isStored, deal } = seat.game;
    const reply = await ask("GET", `/games/${id}/light/`, {
      version,
      deal: isStored ? null : deal,
    });
    if (turn !== this.#turn) return;
    if (reply.status === 200) {
      morph(reply.text, ["light", "hint"]);
      learnFiguresFromTheLight();
    } else if (!isPassing(reply)) {
      this.dispatchEvent(new Event("stale"));
      return;
    }
    const backoff = isAwaited() ? 2 : 3;
    this.watch(Math.max(Math.min(waited * backoff, SLOWEST_POLL_MS), reply.retryAfterMs));
  }

  /** Say each verdict and each hint once, however many polls repeat it. */
  #announce() {
    const lamp = /** @type {HTMLElement} */ (byId("light").firstElementChild);
    const hint = byId("hint").querySelector(".note:not(.waiting)");
    if (!hint && ["checking", "off"].includes(lamp.dataset.light ?? "")) return;
    const [verdict = "", rewind] = (hint ? [hint] : [lamp, document.getElementById("rewind")])
      .map((each) => each?.textContent?.replace(/\s+/g, " ").trim())
      .filter(Boolean);
    // Translators: Spoken: the light's words, then its button's.
    const news = rewind ? gettext("%(verdict)s. %(rewind)s", { verdict, rewind }) : verdict;
    if (news !== this.#lastSaid) say("light", news);
    this.#lastSaid = news;
  }
}

/** A poll can charge a hint, or bring par. */
function learnFiguresFromTheLight() {
  const { dataset } = byId("light");
  const [hints, par] = [Number(dataset.hints), Number(dataset.par) || null];
  const { game } = seat;
  if (hints > game.hints || par !== game.par)
    store.change(learnFigures, { id: game.id, hints, par });
}
