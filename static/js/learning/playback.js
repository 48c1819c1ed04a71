// Stepping through frames on a read-only board, by button, key and slider.

import { Arrow } from "../board/arrow.js";
import { Board } from "../board/board.js";
import { spoken } from "../board/position.js";
import { gettext, pgettext } from "../site/words.js";
import { find } from "./page.js";

/**
 * A position and what happens next. Written by games.learning.frames.
 * @typedef {object} Frame
 * @property {string} board
 * @property {string} text
 * @property {string} light
 * @property {string} outlook
 * @property {string} caption
 * @property {string} note
 * @property {string} move
 * @property {string[]} sent_home
 */

const PACE_MS = 1100;

/** @type {Record<string, string>} */
const KEYS = { ArrowLeft: "previous", ArrowRight: "next" };

/** Fires "change" whenever it shows a frame. */
export class Playback extends EventTarget {
  index = 0;
  #timer = 0;

  constructor() {
    super();
    this.element = find("#playback", HTMLElement);
    this.board = new Board(find("#board", HTMLElement));
    this.arrow = new Arrow(this.board);
    this.slider = find("#playback input", HTMLInputElement);
    /** @type {Frame[]} */
    this.frames = JSON.parse(find("#frames", HTMLElement).textContent ?? "");

    for (const button of this.#buttons) {
      button.addEventListener("click", () => this.#obey(button.dataset.go));
    }
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    document.addEventListener("keydown", (event) => this.#onKey(event));
    this.#show(0);
  }

  get frame() {
    return this.frames[this.index];
  }

  /**
   * Switch to other frames.
   * @param {Frame[]} frames
   * @param {string} title Shown beside each caption.
   */
  load(frames, title, index = 0) {
    this.frames = frames;
    this.slider.max = String(frames.length - 1);
    find(".playback-steps", HTMLElement).hidden = frames.length === 1;
    this.#write("title", title).hidden = !title;
    this.seek(index);
  }

  /** @param {number} index */
  seek(index) {
    this.#setPlaying(false);
    this.#show(index);
    const { outlook, caption, note } = this.frame;
    // Translators: Read aloud. The first two are titles, and the note is whole sentences.
    const words = gettext("%(outlook)s. %(caption)s. %(note)s", { outlook, caption, note });
    this.#write("spoken", spoken(words));
  }

  /** @returns {NodeListOf<HTMLElement>} */
  get #buttons() {
    return this.element.querySelectorAll("[data-go]");
  }

  get #last() {
    return this.frames.length - 1;
  }

  /** @param {string | undefined} command */
  #obey(command) {
    if (command === "first") this.seek(0);
    if (command === "previous") this.seek(this.index - 1);
    if (command === "next") this.seek(this.index + 1);
    if (command === "last") this.seek(this.#last);
    if (command === "play") {
      this.#setPlaying(!this.#timer);
      if (this.#timer) this.#show(this.index === this.#last ? 0 : this.index + 1);
    }
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key, target } = event;
    if (!KEYS[key] || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    if (target instanceof Element && target.closest("input, textarea, dialog")) return;
    event.preventDefault();
    this.#obey(KEYS[key]);
  }

  /** @param {boolean} playing */
  #setPlaying(playing) {
    clearInterval(this.#timer);
    this.#timer = playing ? window.setInterval(() => this.#show(this.index + 1), PACE_MS) : 0;
    this.element.toggleAttribute("data-playing", playing);
    this.#write("play", playing ? pgettext("playback", "Pause") : pgettext("playback", "Play all"));
  }

  /** @param {number} wanted */
  #show(wanted) {
    const index = Math.max(0, Math.min(wanted, this.#last));
    const sentHome = index === this.index + 1 ? this.frames[this.index].sent_home : [];
    this.index = index;
    const { frame } = this;
    if (frame.board !== this.board.text) this.board.show(frame.board, sentHome);
    const [card, place] = frame.move.split(">");
    this.arrow.point(frame.move ? { card, place } : null);

    find(".outlook", HTMLElement).dataset.outlook = frame.light;
    this.#write("outlook", frame.outlook);
    this.#write("caption", frame.caption);
    this.#write("note", frame.note);
    this.slider.valueAsNumber = index;
    this.slider.ariaValueText = spoken(frame.caption);
    // Not `disabled`, which would take the focus from someone stepping by keyboard.
    const spent = [index === 0 && ["first", "previous"], index === this.#last && ["next", "last"]];
    for (const button of this.#buttons) {
      button.ariaDisabled = String(spent.flat().includes(button.dataset.go ?? ""));
    }
    if (index === this.#last) this.#setPlaying(false);
    this.dispatchEvent(new Event("change"));
  }

  /** @type {(name: string, text: string) => HTMLElement} */
  #write(name, text) {
    const element = find(`[data-show="${name}"]`, HTMLElement);
    element.textContent = text;
    return element;
  }
}
