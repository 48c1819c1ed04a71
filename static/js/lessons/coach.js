// The lesson's words, on the table and for screen readers.

import { LABEL, spoken } from "../board/position.js";
import { sentences } from "../site/words.js";
import { byId } from "../table/page.js";

/** @type {Record<string, string>} */
const SUIT_OF = { "♣": "C", "♦": "D", "♥": "H", "♠": "S" };

/**
 * The task stays in view while a correction or a hint takes the teaching's place.
 * @param {"teaching" | "correction" | "hint" | "ending"} tone
 * @param {string} words
 * @param {string} task
 */
export function showWords(tone, words, task) {
  byId("coach").dataset.tone = tone;
  byId("teaching").replaceChildren(...withSmallCards(words));
  byId("task").replaceChildren(...withSmallCards(task));
  byId("task").hidden = !task;
  byId("onward").hidden = tone !== "ending";
}

/**
 * @param {"cards" | "lesson"} topic Each has its own live region, so neither cuts the other short.
 * @param {...string} parts Whole sentences.
 */
export function say(topic, ...parts) {
  // A new element, so that the same words are spoken again after the same mistake.
  const words = document.createElement("span");
  words.textContent = spoken(sentences(...parts));
  byId(`said-of-${topic}`).replaceChildren(words);
}

/**
 * Each card that the text names is drawn like the corner of that card, to be found by eye.
 * @param {string} text
 */
function withSmallCards(text) {
  return text.split(LABEL).map((part, index) => {
    if (index % 2 === 0) return part;
    const card = document.createElement("span");
    card.className = `small-card suit-${SUIT_OF[part.slice(-1)]}`;
    card.setAttribute("role", "img");
    card.setAttribute("aria-label", spoken(part));
    card.textContent = part;
    return card;
  });
}
