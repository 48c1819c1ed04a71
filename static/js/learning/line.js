// A page with one line to step through.

import { frameIn, keepPlace } from "./place.js";
import { Playback } from "./playback.js";
import { offerTools } from "./tools.js";

const playback = new Playback();

offerTools(playback);
keepPlace(
  playback,
  () => ({ at: playback.index }),
  (place) => playback.seek(frameIn(place.get("at"))),
);
