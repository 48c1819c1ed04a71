// The game's name and figures, as the device knows them.

import { byId } from "./page.js";
import { formatTime, scoreOf } from "./score.js";

/** @import {Snapshot} from "../device/copies.js" */

/** @param {Snapshot} game */
export function showName({ name, day, deal }) {
  document.title = `${name} · FreeCell`;
  byId("game-name").textContent = name;
  figure("deal")?.previousElementSibling?.replaceChildren(day ?? "Deal");
  write("deal", deal ?? "Pasted");
  figure("par")?.parentElement?.toggleAttribute("hidden", deal === null);
}

/** @type {(game: Snapshot, seconds: number) => void} */
export function showFigures(game, seconds) {
  write("moves", game.moves);
  write("par", game.par ?? "–");
  write("time", formatTime(seconds));
  write("score", scoreOf(game, seconds));
}

/** @param {string} name */
const figure = (name) => document.querySelector(`#stats [data-stat="${name}"]`);

/** @type {(name: string, value: string | number) => void} */
function write(name, value) {
  const element = figure(name);
  if (element && element.textContent !== String(value)) element.textContent = String(value);
}
