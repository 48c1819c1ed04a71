// Today's daily and the streak: what the server last said, brought up to date by the time that has
// passed and by wins on this device. It is kept with the player's copies, for the offline table.

import { viewOf } from "../device/copies.js";
import { store } from "../device/store.js";
import { byId } from "./page.js";

/** @import {Kept} from "../device/copies.js" */

/**
 * @typedef {object} Today From games/table/today.py. Its times are by the server's clock.
 * @property {"new" | "playing" | "won"} state
 * @property {number} ends When the day does.
 * @property {number} streak
 * @property {number} streakEnds When it is lost without another win.
 * @property {{link: string, isToday: boolean, deadline: number, streak: number,
 *   streakEnds: number}[]} unwon The dailies in progress, with the streak that each would leave.
 * @property {number} now
 * @property {number} skew Added here: how far the server's clock is ahead of the device's.
 */
/** @typedef {Kept & {today?: Today}} KeptWithToday */

const LOOK_AGAIN_MS = 30_000;

/** @type {Today | null} */
const rendered = JSON.parse(byId("today-as-rendered").textContent ?? "null");
if (rendered) {
  rendered.skew = rendered.now - Date.now();
  store.change(keep, rendered);
}
store.addEventListener("change", show);
document.addEventListener("visibilitychange", show);
setInterval(show, LOOK_AGAIN_MS);

/** @type {(kept: KeptWithToday, today: Today) => void} */
function keep(kept, today) {
  kept.today = today;
}

/** @type {(kept: KeptWithToday, link: string) => void} */
function countWin({ today }, link) {
  const daily = today?.unwon.find((each) => each.link === link);
  if (!today || !daily) return;
  today.unwon = today.unwon.filter((each) => each !== daily);
  if (Date.now() + today.skew > daily.deadline) return;
  if (daily.isToday) today.state = "won";
  // Yesterday's daily may still be in progress, and holding a longer streak.
  if (daily.streak < today.streak) return;
  today.streak = daily.streak;
  today.streakEnds = daily.streakEnds;
}

function show() {
  /** @type {KeptWithToday} */
  const kept = store.kept;
  const { today } = kept;
  if (!today) return;
  const games = kept.copies.map((copy) => viewOf(kept, copy));
  for (const { link } of today.unwon) {
    if (games.some((game) => game.link === link && game.status === "won")) {
      store.change(countWin, link);
    }
  }
  const now = Date.now() + today.skew;
  const streak = now < today.streakEnds ? today.streak : 0;
  byId("today").dataset.state = now < today.ends ? today.state : "new";
  const figure = byId("streak");
  if (figure.textContent !== String(streak)) figure.textContent = String(streak);
  figure.closest(".today-streak")?.classList.toggle("alight", streak > 0);
}
