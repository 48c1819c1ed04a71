// The page's reading of the clock. The server uses it for stretches in which it heard nothing.

import { tell } from "../device/changes.js";
import { ask, connection, postmark } from "../device/connection.js";
import { reportOf } from "../device/copies.js";
import { deliver } from "../device/courier.js";
import { newId } from "../device/player.js";
import { store } from "../device/store.js";
import { showFigures } from "./figures.js";
import { dialogById, isDialogOpen } from "./page.js";
import { seat } from "./seat.js";

/** @import {Signal} from "../device/copies.js" */

const TICK_MS = 250;
const STILL_HERE_MS = 10_000;
// How often the reading is stored while offline, and so the most that a killed tab loses.
const NOTE_OFFLINE_MS = 1000;
// A longer gap between ticks means the device slept. The server caps a silence at the same.
const LONGEST_TICK_MS = 30_000;
// Smaller differences are network delay, and following them would make the seconds stutter.
const JITTER_MS = 900;

export class Clock {
  #reading = seat.game.counted;
  #tickedAt = performance.now();
  #toldAt = performance.now();
  #isRunning = false;
  #isStarted = false;
  #isGone = false;
  /** The copy's clock when last read, to notice what other tabs change. */
  #seen = { id: seat.game.id, signal: "", milliseconds: 0 };

  get milliseconds() {
    const now = performance.now();
    if (this.#isRunning) this.#reading += Math.min(now - this.#tickedAt, LONGEST_TICK_MS);
    this.#tickedAt = now;
    return Math.floor(this.#reading);
  }

  /** A game that is over shows its final time: the server's, once it has the last move. */
  get seconds() {
    const { game, clock } = seat.copy;
    const final = game.status === "playing" ? clock.milliseconds : game.counted;
    return Math.floor((seat.game.status === "playing" ? this.milliseconds : final) / 1000);
  }

  /** Call after storage is read: the copy may hold offline time that the server lacks. */
  start() {
    this.#isStarted = true;
    this.#seen.signal = seat.copy.clock.signal;
    this.#reading = Math.max(this.milliseconds, seat.copy.clock.milliseconds);
    if (this.#isRunning) this.#tell("resume");
    this.attend();
    setInterval(() => this.#tick(), TICK_MS);
    addEventListener("pagehide", () => this.#leave());
    addEventListener("pageshow", () => {
      this.#isGone = false;
      this.attend();
    });
  }

  /** Run or stop, according to the game, its other windows, this tab and its dialogs. */
  attend() {
    if (this.#isStarted) this.#followTheCopy();
    const isAway = seat.mayPause && (this.#isGone || document.hidden || isDialogOpen());
    const wasRunning = this.#isRunning;
    this.#reading = this.milliseconds;
    this.#isRunning = seat.isTimed && !isAway;
    if (!this.#isStarted) return;
    const isPauseNews = dialogById("pause").open && seat.copy.clock.signal !== "pause";
    if (seat.isTimed && isPauseNews) this.#tell("pause");
    else if (seat.isTimed && this.#isRunning !== wasRunning) this.#tell(isAway ? "away" : "resume");
    showFigures(seat.game, this.seconds);
  }

  /** An action carries the reading too, so it puts off the next "here". */
  noteAction() {
    this.#toldAt = performance.now();
  }

  #followTheCopy() {
    const { game, clock, formerId } = seat.copy;
    const seen = this.#seen;
    const isSameGame = seen.id === game.id || seen.id === formerId;
    const isAhead = clock.milliseconds > this.milliseconds + JITTER_MS;
    const isPauseNews = clock.signal === "pause" && seen.signal !== "pause";
    // The copy's reading falls only when the server corrects a time that was too high.
    if (!isSameGame || isAhead || isPauseNews || clock.milliseconds < seen.milliseconds) {
      this.#reading = clock.milliseconds;
    }
    if (!isSameGame || isPauseNews) this.#isRunning = false;
    if (isPauseNews && isSameGame && seat.isTimed) dialogById("pause").showModal();
    else if (seen.signal === "pause" && clock.signal !== "pause") dialogById("pause").close();
    this.#seen = { id: game.id, signal: clock.signal, milliseconds: clock.milliseconds };
  }

  #tick() {
    showFigures(seat.game, this.seconds);
    const interval = connection.isDown ? NOTE_OFFLINE_MS : STILL_HERE_MS;
    if (this.#isRunning && performance.now() - this.#toldAt >= interval) this.#tell("here");
  }

  #leave() {
    this.#isGone = true;
    this.attend();
    // Sent directly: the courier waits for storage, and the page would be gone by then.
    const { copy } = seat;
    if (copy.game.isStored && copy.clock.owed) {
      ask("POST", `/games/${copy.game.id}/report/`, { ...reportOf(copy), ...postmark() });
    }
  }

  /** @param {Signal} signal */
  #tell(signal) {
    this.#toldAt = performance.now();
    store.change(tell, {
      id: seat.game.id,
      signal,
      milliseconds: this.milliseconds,
      owed: newId(),
    });
    this.#seen.signal = seat.copy.clock.signal;
    deliver();
  }
}
