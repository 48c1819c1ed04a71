// The messages that a device stores, in English, and that device/device.js translates as it shows
// them. No page loads this list: it puts them among the scripts' translations. Records from earlier
// releases hold these very words, so keep an entry when its source is reworded.

import { gettext } from "./site/words.js";

// Translators: Followed by a sentence that gives the cause.
gettext("Some of your moves could not be saved.");
gettext("The server no longer has that game.");
gettext("This game is over.");
gettext("This game moved on in another tab or on another device.");
gettext("The server has no record of the moves that came before these.");
gettext("Your attempt at the match was over before these moves arrived.");
gettext(
  "You were signed out. Moves that were not yet sent are waiting on this device, and will be sent when you sign in again.",
);
gettext(
  "This game had already been won on another device, and counts once. The moves made here are kept in your history.",
);
gettext(
  "That deal is a daily deal that you have yet to finish, so the game played offline was set aside. It is kept in your history.",
);
gettext(
  "These moves arrived after the daily deal’s time had run out, so the game is kept as practice. It counts for neither your daily streak nor a leaderboard.",
);
gettext("This device reported more time than has passed since the game began.");
gettext("This device reported a clock that ran backwards.");
gettext("This device reported moves that took no time.");
gettext(
  "The moves count, but their timing could not be accepted, so this game is on no leaderboard and sets no best time.",
);
