// Messages for the player, on the table and for screen readers.

import { spoken } from "../board/position.js";
import { byId } from "./page.js";

const NOTICE_MS = 5000;
const WELCOMED_KEY = "freecell-welcomed";
let noticeTimer = 0;
let isAboutLastTry = false;

/** @param {string} text Empty to take the notice down. */
export function showNotice(text) {
  isAboutLastTry = false;
  const sentence = document.createElement("span");
  for (const [index, part] of text.split(/((?:10|[2-9AJQK])[♣♦♥♠])/).entries()) {
    const isCard = index % 2 === 1;
    const card = { role: "img", ariaLabel: spoken(part), textContent: part };
    sentence.append(isCard ? Object.assign(document.createElement("span"), card) : part);
  }
  byId("notice").replaceChildren(...(text ? [sentence] : []));
  clearTimeout(noticeTimer);
  if (text) noticeTimer = setTimeout(showNotice, NOTICE_MS, "");
}

/** @param {string} reason Unlike other notices, the next move clears it. */
export function showRefusal(reason) {
  showNotice(reason);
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
  const notes = ["hint", "connection", "no-storage"].map(byId);
  const observer = new ResizeObserver(() => {
    const height = notes.reduce((sum, note) => sum + note.offsetHeight, 0);
    byId("table").style.setProperty("--kept-clear", `${height}px`);
    onChange();
  });
  for (const note of notes) observer.observe(note);
}

/** Offer How to Play to a newcomer, once. */
export function welcome() {
  const offer = document.getElementById("welcome");
  if (!offer) return;
  try {
    offer.hidden = localStorage.getItem(WELCOMED_KEY) !== null;
    localStorage.setItem(WELCOMED_KEY, "yes");
  } catch {
    offer.hidden = false;
  }
  offer.querySelector("button")?.addEventListener("click", () => offer.remove());
}

/** Remove the notes that a move makes out of date. */
export function clearNotes() {
  if (isAboutLastTry) showNotice("");
  for (const note of document.querySelectorAll("[data-until-played]")) note.remove();
}
