// The game's name and figures, as the device knows them.

import { KING, parsePosition } from "../board/position.js";
import { longestRun } from "../board/prediction.js";
import { gettext, pgettext } from "../site/words.js";
import { showNotice } from "./notes.js";
import { byId } from "./page.js";
import { formatTime, scoreOf } from "./score.js";

/** @import {Snapshot} from "../device/copies.js" */

// The whole of a figure takes the tap. Its label is a button, for the keyboard.
for (const explained of byId("stats").querySelectorAll("[data-explanation]")) {
  const explanation = explained.getAttribute("data-explanation") ?? "";
  explained.addEventListener("click", () => showNotice(explanation));
}

/** @type {(game: Partial<Snapshot>, month: "long" | "short") => string | undefined} */
function dayOf({ link }, month) {
  const day = link?.match(/daily\/([\d-]+)/)?.[1];
  const style = /** @type {const} */ ({ day: "numeric", month, timeZone: "UTC" });
  const date = day && new Date(day).toLocaleDateString(document.documentElement.lang, style);
  return date?.replace(/^1(?=\s)/, pgettext("first day of a month", "1"));
}

/**
 * `Game.name`, in this page's language: the stored `name` may be in another.
 * @param {Partial<Snapshot>} game
 */
export function titleOf(game) {
  const date = dayOf(game, "long");
  if (date) return gettext("Daily, %(date)s", { date });
  if (game.match) return pgettext("name of a game", "Match");
  if (game.deal) return gettext("Deal %(number)s", { number: game.deal });
  if (game.kind === "imported") return gettext("Imported game");
  return game.kind ? gettext("Pasted board") : String(game.name);
}

/** @param {Snapshot} game */
export function showName(game) {
  const { deal, match } = game;
  const name = titleOf(game);
  document.title = `${name} · FreeCell`;
  byId("game-name").textContent = name;
  const label = dayOf(game, "short") ?? pgettext("table figure", "Deal");
  figure("deal")?.previousElementSibling?.replaceChildren(label);
  write("deal", deal ?? (match ? name : pgettext("table figure", "Pasted")));
  figure("par")?.parentElement?.toggleAttribute("hidden", deal === null);
}

/** @type {(game: Snapshot, seconds: number) => void} */
export function showFigures(game, seconds) {
  write("moves", game.moves);
  write("par", game.par ?? "–");
  write("time", formatTime(seconds));
  write("score", scoreOf(game, seconds));
  write("run", Math.min(longestRun(parsePosition(game.board)), KING));
}

/** @param {string} name */
const figure = (name) => document.querySelector(`#stats [data-stat="${name}"]`);

/** @type {(name: string, value: string | number) => void} */
function write(name, value) {
  const element = figure(name);
  if (element && element.textContent !== String(value)) element.textContent = String(value);
}
