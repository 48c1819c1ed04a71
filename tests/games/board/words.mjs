// Words the cards, refusals and texts on standard input, from a page's data script.

import { json } from "node:stream/consumers";

const { script, cards, refusals, texts } = await json(process.stdin);
globalThis.document = {
  getElementById: (id) => (id === "card-words" ? { textContent: script } : null),
};
const words = await import("../../../static/js/board/position.js");

const answers = {
  labels: cards.map(words.labelOf),
  names: cards.map(words.nameOf),
  refusals: refusals.map(words.refusalInWords),
  spoken: texts.map(words.spoken),
  split: texts.map((text) => text.split(words.LABEL)),
};
process.stdout.write(JSON.stringify(answers));
