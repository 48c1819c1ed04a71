// Sets the table: joins the board, the game, the light, the clock and the controls.

import { Board } from "../board/board.js";
import { takeInput } from "../board/input.js";
import { connection, noteConnection } from "../device/connection.js";
import { courier, deliver } from "../device/courier.js";
import "../device/device.js";
import { player } from "../device/player.js";
import { store } from "../device/store.js";
import { Clock } from "./clock.js";
import { listenToControls } from "./controls.js";
import { dealByAddress, listenToNewDeal, preferWhatIsUnsent } from "./dealing.js";
import { Follower } from "./follower.js";
import { Game } from "./game.js";
import { Light } from "./light.js";
import { listenToMenu, offerCopies, offerWayBack } from "./menu.js";
import { keepCardsClearOfNotes, say, showUntilNextMove } from "./notes.js";
import { byId, dialogById, isDialogOpen, reloadForAnotherPlayer } from "./page.js";
import { askIfAtStake, hasPlayerLeft } from "./questions.js";
import { applyKeptSettings, rendered, seat } from "./seat.js";
import { sound } from "./sound.js";
import { showStakes } from "./stakes.js";
import { hasSummary, openSummary, standInForTheSummary } from "./summary.js";
import { showUnsent } from "./unsent.js";
import { welcome } from "./welcome.js";
import { celebrate } from "./win.js";

const ASK_AGAIN_MS = 2000;

// A rendered table takes moves at once. The offline one must first read its game from storage.
if (rendered) {
  seat.take(rendered.game, { settings: rendered.settings });
  setTable();
} else {
  noteConnection(true);
  store.ready.then(() => {
    if (!player || !store.kept.settings) return location.replace("/offline/");
    applyKeptSettings();
    dealByAddress();
    setTable();
    byId("table").hidden = false;
  });
}

function setTable() {
  const board = new Board(byId("board"));
  const light = new Light(board);
  const clock = new Clock();
  const game = new Game(board, clock);
  const follower = new Follower(board, light);
  const input = takeInput(board, {
    onMove: (move) => game.move(move),
    onRefusal(reason) {
      showUntilNextMove(reason);
      sound("refuse");
    },
    onHold(words) {
      say("cards", words);
      sound("lift");
    },
    secondTap: () => Boolean(seat.settings.second_tap),
    oneTap: () => Boolean(seat.settings.one_tap),
    isLocked: () => !game.isOn,
  });
  const showWhatCanBeDone = listenToControls(game, input);
  let wasPlayedHere = false;
  let isWinShown = false;

  function show() {
    follower.follow();
    showStakes();
    askIfAtStake();
    clock.attend();
    showWhatCanBeDone();
    showUnsent();
    showWin();
    // The cards cannot be studied while the clock stands still.
    const isPaused = seat.isTimed && seat.mayPause && (document.hidden || isDialogOpen());
    board.element.toggleAttribute("data-face-down", isPaused || dialogById("pause").open);
  }

  function showWin() {
    standInForTheSummary(clock.seconds);
    if (hasSummary() && !isWinShown) wasPlayedHere ? celebrate(board) : openSummary();
    isWinShown = hasSummary();
  }

  function comeBack() {
    if (hasPlayerLeft()) return reloadForAnotherPlayer();
    show();
    follower.catchUp();
    if (!document.hidden) deliver();
  }

  store.addEventListener("change", show);
  game.addEventListener("action", (/** @type {any} */ { detail }) => {
    wasPlayedHere = true;
    follower.expect(detail);
  });
  courier.addEventListener("reply", (/** @type {any} */ { detail }) => follower.hear(detail));
  courier.addEventListener("earlier", comeBack);
  light.addEventListener("stale", comeBack);
  connection.addEventListener("change", () => {
    if (!connection.isDown) follower.reconnect();
    show();
  });
  new MutationObserver(() => {
    show();
    offerCopies();
    offerWayBack();
  }).observe(document.body, { subtree: true, attributeFilter: ["open"] });
  document.addEventListener("visibilitychange", comeBack);
  for (const name of ["focus", "online", "offline"]) addEventListener(name, comeBack);
  addEventListener("pageshow", ({ persisted }) => persisted && comeBack());
  setInterval(() => (connection.isDown || follower.isBehind) && follower.catchUp(), ASK_AGAIN_MS);

  listenToMenu();
  listenToNewDeal();
  keepCardsClearOfNotes(() => light.arrow.draw());
  welcome();
  show();
  if (rendered) light.watch();
  store.ready.then(() => {
    if (rendered && !wasPlayedHere) preferWhatIsUnsent();
    follower.storageWasRead();
    clock.start();
    if (!rendered) follower.catchUp();
  });
}
