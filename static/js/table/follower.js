// Keeps the table in step with the device's copy, which this tab, another or the server may change.

import { hasLegalMove } from "../board/prediction.js";
import { learn } from "../device/changes.js";
import { ask, connection, isUnanswered } from "../device/connection.js";
import { inProgress, isHint } from "../device/copies.js";
import { store } from "../device/store.js";
import { SERVER_IS_BUSY } from "../site/messages.js";
import { gettext } from "../site/words.js";
import { showName } from "./figures.js";
import { HINT_NEEDS_THE_SERVER } from "./game.js";
import { followLanguage } from "./language.js";
import { showNotice } from "./notes.js";
import { byId, morph, reloadForAnotherPlayer, spare } from "./page.js";
import { hasPlayerLeft, meetOtherPlayer } from "./questions.js";
import { rendered, seat } from "./seat.js";
import { showEnding } from "./summary.js";

/** @import {Board} from "../board/board.js" */
/** @import {Reply} from "../device/connection.js" */
/** @import {Copy, Snapshot} from "../device/copies.js" */
/** @import {Light} from "./light.js" */

const MOVED_ON = gettext("This game moved on in another tab or on another device.");

/** @param {Snapshot} game */
const markOf = ({ id, version, status }) => `${id} ${version} ${status}`;

/** The settings whose change needs a reload: all but auto-play, which Hint can switch off. */
const drawnIn = (/** @type {object} */ settings) => JSON.stringify({ ...settings, auto_play: 0 });

export class Follower {
  /** The game as it was when last shown. */
  #shown = rendered?.game;
  /** The `markOf` the game for which the light, hint and summary on the page were rendered. */
  #partsMark = rendered ? markOf(rendered.game) : "";
  /** Until storage is read or the player acts, a change of board is only the page loading. */
  #isLoading = true;
  #isAsking = false;
  #isHintAwaited = false;
  #askedMark = "";

  /** @param {Board} board @param {Light} light */
  constructor(board, light) {
    this.board = board;
    this.light = light;
  }

  /** Whether the light, hint and summary for the current board have yet to arrive. */
  get isBehind() {
    return this.#partsMark !== markOf(seat.game);
  }

  storageWasRead() {
    this.follow();
    this.#isLoading = false;
  }

  /** @param {string} action Just made in this tab. */
  expect(action) {
    this.#isLoading = false;
    this.#partsMark = this.#askedMark = "";
    this.#isHintAwaited = action === "hint";
    if (action === "hint") this.light.stop();
    else this.light.forget();
  }

  follow() {
    if (!seat.isKept) this.#keepAgain();
    this.#joinAnotherTab();
    const [before, game] = [this.#shown, seat.game];
    this.#shown = game;
    if (game.link !== before?.link || game.kind !== before.kind) showName(game);
    if (game.board !== this.board.text) {
      const isSameGame = game.deal === before?.deal && game.isStarted;
      if (isSameGame && !this.#isLoading) showNotice(MOVED_ON);
      this.board.show(game.board);
    }
    const hasChanged = !before || markOf(before) !== markOf(game);
    if (hasChanged && this.isBehind) this.light.forget();
    if (connection.isDown) this.#standInForTheServer(game);
    else if (this.isBehind && this.#askedMark !== markOf(game)) this.catchUp();
  }

  /** Fetch the game's snapshot, which may have changed while this tab was hidden or offline. */
  async catchUp() {
    if (this.#isAsking || document.hidden || seat.copy.actions.length) return;
    const asked = seat.game;
    this.#isAsking = true;
    this.#askedMark = markOf(asked);
    const deal = asked.isStored ? null : asked.deal;
    const { status, answer } = await ask("GET", `/games/${asked.id}/snapshot/`, { deal });
    this.#isAsking = false;
    if (answer.otherPlayer) return meetOtherPlayer(answer.otherPlayer);
    if (markOf(seat.game) !== markOf(asked) || seat.copy.actions.length) return this.follow();
    if (answer.onward || answer.choice) return location.assign(answer.onward ?? answer.choice);
    if (status === 404) return reloadForAnotherPlayer();
    if (!answer.game) return;
    if (drawnIn(answer.settings) !== drawnIn(seat.settings)) return location.reload();
    store.change(learn, { game: answer.game, askedAt: asked.version });
    if (answer.game.id !== asked.id) seat.take(answer.game);
    this.#takeParts(answer);
  }

  /** @param {{sent: Copy, reply: Reply}} exchange Already applied to the copy. */
  hear({ sent, reply }) {
    const { answer } = reply;
    if (answer.otherPlayer) meetOtherPlayer(answer.otherPlayer);
    const { game, formerId, actions } = seat.copy;
    if (![game.id, formerId].includes(sent.game.id) || actions.length) return;
    if (this.#isHintAwaited && !answer.game && !answer.otherPlayer) {
      showNotice(isUnanswered(reply) ? HINT_NEEDS_THE_SERVER : SERVER_IS_BUSY);
    }
    this.#isHintAwaited &&= !sent.actions.some(isHint) && Boolean(answer.game);
    if (!answer.game) return;
    if (answer.choice) return location.assign(answer.choice);
    const isCurrent = markOf(answer.game) === markOf(game);
    if (isCurrent && answer.parts) this.#takeParts(answer);
    if (answer.notice) showNotice(answer.notice);
    // A game that has ended elsewhere may have been followed by another.
    if (!isCurrent || !["playing", "won"].includes(game.status)) this.catchUp();
  }

  /** Replace the offline light, now that the server answers. */
  reconnect() {
    this.#partsMark = this.#askedMark = "";
    this.light.forget();
    this.follow();
  }

  /** @param {Reply["answer"]} answer */
  #takeParts(answer) {
    const { game, settings, parts } = answer;
    if (markOf(game) !== markOf(seat.game)) return;
    seat.settings.auto_play = settings.auto_play;
    this.#partsMark = markOf(game);
    this.follow();
    morph(parts, ["light", "hint"]);
    if (game.status === "won") showEnding(parts);
    this.light.watch();
    followLanguage(answer);
  }

  /** @param {Snapshot} game */
  #standInForTheServer(game) {
    this.light.showOffline();
    if (!this.isBehind || byId("hint").childElementCount || game.status === "won") return;
    if (game.status !== "playing") byId("hint").append(spare("spare-over"));
    else if (!hasLegalMove(this.board.position)) byId("hint").append(spare("spare-stuck"));
  }

  #keepAgain() {
    if (hasPlayerLeft()) return reloadForAnotherPlayer();
    seat.take(seat.copy.game);
    this.#askedMark = this.#partsMark = seat.game.isStored ? "" : this.#partsMark;
  }

  /** Swap an unsaved game for the game of the same deal that another tab has begun. */
  #joinAnotherTab() {
    const { game, actions } = seat.copy;
    if (game.isStored || actions.length) return;
    const begun = inProgress(store.kept).find(({ deal }) => deal === game.deal);
    if (begun && (connection.isDown || !begun.isStored)) seat.take(begun);
  }
}
