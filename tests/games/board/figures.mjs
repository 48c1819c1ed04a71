// Answers, for what is on standard input, all that a table works out with no server.

import { json } from "node:stream/consumers";
import { deal, readDealNumber } from "../../../static/js/board/deals.js";
import { parsePosition } from "../../../static/js/board/position.js";
import { hasLegalMove } from "../../../static/js/board/prediction.js";
import { scoreOf } from "../../../static/js/table/score.js";

const { deals = [], typed = [], games = [], boards = [] } = await json(process.stdin);
const answers = [
  ...deals.map(deal),
  ...typed.map(readDealNumber).map(({ number, problem }) => number ?? problem),
  ...games.map((game) => scoreOf(game, game.seconds)),
  ...boards.map(parsePosition).map(hasLegalMove),
];
process.stdout.write(JSON.stringify(answers));
