// What can be done with the position on show: copy it, or play on from it.

import { copyText, offerByHand } from "../site/clipboard.js";
import { gettext } from "../site/words.js";
import { find, findAll } from "./page.js";

/** @import {Playback} from "./playback.js" */

const NOTICE_MS = 3000;
let noticeTimer = 0;

/** @param {string} words */
export function notify(words) {
  const notice = find("[data-copied]", HTMLElement);
  notice.textContent = words;
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}

/** @type {(text: string, done: string) => Promise<void>} */
async function copy(text, done) {
  if (await copyText(text)) return notify(done);
  offerByHand(find("[data-copy-by-hand]", HTMLTextAreaElement), text);
  notify(gettext("The text is selected, ready for you to copy."));
}

/** @param {Playback} playback */
export function offerTools(playback) {
  /** @type {Record<string, (done?: string) => Promise<void>>} */
  const copiers = {
    link: (done = gettext("Link copied.")) => copy(location.origin + location.pathname, done),
    position: () => copy(playback.frame.text, gettext("Position copied.")),
    notation: () =>
      copy(find("#notation", HTMLElement).textContent ?? "", gettext("Moves copied.")),
  };
  for (const button of findAll("[data-copy]")) {
    button.addEventListener("click", () => copiers[button.dataset.copy ?? ""](button.dataset.done));
  }
  const follow = () => {
    const isWon = playback.board.position.home.every((rank) => rank === 13);
    for (const button of findAll("[data-needs-cards]")) button.toggleAttribute("disabled", isWon);
    for (const field of findAll("[data-shown-board]")) {
      field.setAttribute("value", playback.frame.board);
    }
  };
  playback.addEventListener("change", follow);
  follow();
}
