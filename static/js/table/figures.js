// The game's name and figures, as the device knows them.

import { KING, parsePosition } from "../board/position.js";
import { longestRun } from "../board/prediction.js";
import { showNotice } from "./notes.js";
import { byId } from "./page.js";
import { formatTime, scoreOf } from "./score.js";

/** @import {Snapshot} from "../device/copies.js" */

// The whole of a figure takes the tap. Its label is a button, for the keyboard.
for (const explained of byId("stats").querySelectorAll("[data-explanation]")) {
  const explanation = explained.getAttribute("data-explanation") ?? "";
  explained.addEventListener("click", () => showNotice(explanation));
}

/** @param {Snapshot} game */
export function showName({ name, day, deal, match }) {
  document.title = `${name} · FreeCell`;
  byId("game-name").textContent = name;
  figure("deal")?.previousElementSibling?.replaceChildren(day ?? "Deal");
  write("deal", deal ?? (match ? name : "Pasted"));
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
