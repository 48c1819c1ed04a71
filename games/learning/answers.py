"""Judging an answer to a puzzle, and explaining it."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext

from games.engine.lines import translate
from games.engine.messages import Message
from games.engine.moves import Line, Move
from games.engine.position import Position
from games.engine.reasons import hint_reason
from games.engine.rules import play
from games.engine.verdicts import Verdict
from games.learning.frames import Frame, describe, frame, line_frames, move_caption
from games.learning.outlooks import Outlook
from games.models import Puzzle
from games.reason_words import reason_in_words

CHANGES_NOTHING = Message("That move changes nothing, so it is no answer. Make a move that does.")


@dataclass(frozen=True, slots=True)
class Judgement:
    """`way` wins from the puzzle's position. It starts with the answer if that is as good as any.

    `outlook` is `None` for a move that changes nothing. That is refused as an answer, but some
    stored puzzles have one as their last.
    """

    puzzle: Puzzle
    answer: Move
    outlook: Outlook | None
    way: Line
    way_auto_play: bool
    survivors: list[str]
    choices: int

    @property
    def changes_nothing(self) -> bool:
        return self.outlook is None

    @property
    def is_right(self) -> bool:
        return self.outlook is None or self.outlook.is_winnable

    @property
    def is_best(self) -> bool:
        return self.way[0] == self.answer

    @property
    def answer_words(self) -> str:
        return describe(self.puzzle.position, self.answer)

    @property
    def way_words(self) -> str:
        return describe(self.puzzle.position, self.way[0])

    @property
    def losing_words(self) -> str:
        return describe(self.puzzle.position, Move.parse(self.puzzle.losing_move))

    @property
    def reason(self) -> str:
        if self.way_auto_play != self.puzzle.auto_play:
            return gettext("From there it can be won, but only with auto-play off.")
        return reason_in_words(
            hint_reason(self.puzzle.position, self.way, auto_play=self.way_auto_play)
        )

    def frames(self) -> list[Frame]:
        puzzle, (move, *rest) = self.puzzle, self.way
        after, sent_home = play(puzzle.position, move, auto_play=puzzle.auto_play)
        caption = move_caption(puzzle.move_number, puzzle.position, move)
        first = frame(
            puzzle.position, Verdict.WINNABLE, len(self.way), caption, self.reason, move, sent_home
        )
        number = puzzle.move_number + 1
        return [first, *line_frames(after, tuple(rest), auto_play=self.way_auto_play, first=number)]


def judge(puzzle: Puzzle, answer: Move) -> Judgement:
    """Raises `IllegalMove`."""
    position = puzzle.position
    outlooks = {
        Move.parse(move): Outlook.from_json(stored)
        for move, stored in (puzzle.outlooks or {}).items()
    }
    outlook = _outlook_after(answer, outlooks, puzzle)
    # A database need not keep the order of a JSON object's keys.
    survivors = sorted(
        (move for move in outlooks if outlooks[move].is_winnable),
        key=lambda move: (len(outlooks[move].line), move),
    )
    first, best = survivors[0], outlooks[survivors[0]]
    if outlook and outlook.is_winnable and len(outlook.line) <= len(best.line):
        first, best = answer, outlook
    words = [describe(position, move) for move in survivors]
    way = (first, *best.line)
    return Judgement(puzzle, answer, outlook, way, best.auto_play, words, len(outlooks))


def _outlook_after(answer: Move, outlooks: dict[Move, Outlook], puzzle: Puzzle) -> Outlook | None:
    """The outlook of the searched move that has the same result, whichever cell or column."""

    def after(move: Move) -> Position:
        return play(puzzle.position, move, auto_play=puzzle.auto_play).position

    reached = after(answer)
    for move, outlook in outlooks.items():
        if (searched := after(move)).key == reached.key:
            return replace(outlook, line=translate(outlook.line, searched, reached))
    return None
