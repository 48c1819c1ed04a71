// Messages for the player, on the table and for screen readers.

import { LABEL, spoken } from "../board/position.js";
import { byId } from "./page.js";

const SHORTEST_NOTICE_MS = 5000;
// About 130 words a minute, which allows for looking at the cards between them.
// A Japanese character says more than a letter.
const MS_A_LETTER = document.documentElement.lang === "ja" ? 170 : 85;
let noticeTimer = 0;
let isAboutLastTry = false;

/** @param {string} text Empty to take the notice down. */
export function showNotice(text) {
  isAboutLastTry = false;
  const sentence = document.createElement("span");
  for (const [index, part] of text.split(LABEL).entries()) {
    const isCard = index % 2 === 1;
    const card = { role: "img", ariaLabel: spoken(part), textContent: part };
    sentence.append(isCard ? Object.assign(document.createElement("span"), card) : part);
  }
  byId("notice").replaceChildren(...(text ? [sentence] : []));
  placeNotice();
  clearTimeout(noticeTimer);
  const timeToRead = Math.max(SHORTEST_NOTICE_MS, text.trim().length * MS_A_LETTER);
  if (text) noticeTimer = setTimeout(showNotice, timeToRead, "");
}

/**
 * Move the notice off the board if it would cover a card. Closing the column up instead would put
 * another card under a finger that is about to tap again.
 */
function placeNotice() {
  const notice = byId("notice");
  notice.removeAttribute("data-aside");
  if (!notice.textContent) return;
  const { left, right, top } = notice.getBoundingClientRect();
  const coversCard = [...document.querySelectorAll(".board-columns .card:last-child")]
    .map((card) => card.getBoundingClientRect())
    .some((card) => card.bottom > top && card.right > left && card.left < right);
  notice.toggleAttribute("data-aside", coversCard);
}

/** @param {string} text About the player's last try. Unlike other notices, a move clears it. */
export function showUntilNextMove(text) {
  showNotice(text);
  isAboutLastTry = true;
}

/**
 * @param {"cards" | "light"} topic Each has its own live region, so neither cuts the other short.
 * @param {string} text
 */
export function say(topic, text) {
  const words = Object.assign(document.createElement("span"), { textContent: spoken(text) });
  byId(`said-of-${topic}`).replaceChildren(words);
}

/**
 * Make long columns close up, so that no card lies under a note that stays.
 * @param {() => void} onChange
 */
export function keepCardsClearOfNotes(onChange) {
  const notes = /** @type {HTMLElement} */ (byId("notice").parentElement);
  const staying = () => [...notes.children].filter(({ id }) => id !== "notice");
  function makeRoom() {
    const boxes = staying().map((note) => note.getBoundingClientRect());
    const { bottom } = notes.getBoundingClientRect();
    const top = Math.min(bottom, ...boxes.filter((box) => box.height).map((box) => box.top));
    byId("table").style.setProperty("--kept-clear", `${bottom - top}px`);
    placeNotice();
    onChange();
  }
  const sizes = new ResizeObserver(makeRoom);
  function watchSizes() {
    sizes.disconnect();
    for (const each of [notes, ...staying()]) sizes.observe(each);
  }
  watchSizes();
  byId("notice").addEventListener("click", () => showNotice(""));
  new MutationObserver(watchSizes).observe(notes, { childList: true });
  new MutationObserver(placeNotice).observe(byId("board"), { attributeFilter: ["data-position"] });
}

/** Remove the notes that a move makes out of date. */
export function clearNotes() {
  if (isAboutLastTry) showNotice("");
  for (const note of document.querySelectorAll("[data-until-played]")) note.remove();
}
