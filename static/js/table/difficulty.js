// Which deals were asked for by difficulty, in the cookie of games/progress/next_deal.py.

import { cookie } from "../device/player.js";

const MOST_REMEMBERED = 10;
const REMEMBERED_SECONDS = 400 * 24 * 3600;

const choices = () => [...cookie("difficulty").matchAll(/([a-z]+)-(\d+)\./g)];

/** @param {number | null} deal */
export const difficultyChosenFor = (deal) =>
  choices().find(([, , number]) => Number(number) === deal)?.[1];

/** @type {(deal: number, difficulty: string | null) => void} */
export function rememberChoice(deal, difficulty) {
  const marks = choices().flatMap(([mark, , number]) => (Number(number) === deal ? [] : [mark]));
  if (difficulty) marks.push(`${difficulty}-${deal}.`);
  const value = marks.slice(-MOST_REMEMBERED).join("");
  if (value === cookie("difficulty")) return;
  // biome-ignore lint/suspicious/noDocumentCookie: the oldest supported browsers have no cookieStore
  document.cookie = `difficulty=${value}; path=/; max-age=${REMEMBERED_SECONDS}; samesite=lax`;
}
