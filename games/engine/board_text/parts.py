"""Sorting a text's lines into the cells, the foundations, the tableau and notes.

No line that holds a card is dropped, unless the board has that card elsewhere.
"""

import re
from dataclasses import dataclass, field, replace

from games.engine.board_text.errors import ENGLISH_LETTERS, BoardError, quoted
from games.engine.board_text.foundations import gives_foundations, read_foundations
from games.engine.board_text.lines import Label, Line, names_cells_and_home, unlabelled
from games.engine.board_text.tokens import RANK, Kind, Token
from games.engine.cards import Card
from games.engine.messages import Counted, Message
from games.engine.position import CELLS, COLUMNS

Cells = list[Token | None]

# A deal's number, a count, or the names of the cells.
_SLOT_NAMES = re.compile(r"[\d\W]+|\W*a\W+b\W+c\W+d\W*", re.IGNORECASE)
_HEADINGS = (Label.CELLS, Label.HOME)
# In a sentence these are words before they are Aces.
_WORDS_LIKE_CARDS = {"as", "As", "ah", "Ah", "ad", "Ad", "vs", "Vs", "VS"}
_FOREIGN_SUIT = re.compile(rf"{RANK}[KPT]", re.IGNORECASE)


@dataclass
class Parts:
    """`body` is the columns or rows, with blank lines and any unlabelled cells or foundations."""

    cell_lines: list[Line] = field(default_factory=list)
    home_lines: list[Line] = field(default_factory=list)
    body: list[Line] = field(default_factory=list)
    notes: list[Line] = field(default_factory=list)
    # Where the first column would begin, if a line other than the body's shows that.
    margin: int | None = None
    # Whether a heading says that the body's first line is the cells and the foundations.
    has_top_row: bool = False

    def cells(self) -> Cells:
        given = [line for line in self.cell_lines if line.marks or line.index is not None]
        if given and all(line.index is not None and len(line.cards) <= 1 for line in given):
            return _one_to_a_line(given)
        if len(given) > 1:
            raise BoardError(
                Message(
                    "Lines %(first)s and %(second)s both give the free cells. "
                    "Give one board at a time.",
                    first=given[0].number,
                    second=given[1].number,
                )
            )
        return cells_on(given[0]) if given else []

    def home(self) -> tuple[int, ...] | None:
        given = [line for line in self.home_lines if line.rest.strip()]
        if len(given) > 1 and all(line.index is None for line in self.home_lines):
            raise BoardError(
                Message(
                    "Lines %(first)s and %(second)s both give the foundations. "
                    "Give one board at a time.",
                    first=given[0].number,
                    second=given[1].number,
                )
            )
        return read_foundations(self.home_lines) if self.home_lines else None

    def refuse_lost_cards(self, on_the_board: set[Card]) -> None:
        for line in self.notes:
            cards = [token for token in line.cards if token.text not in _WORDS_LIKE_CARDS]
            if _unknown_label(line) and len(line.of_kind(Kind.WORD)) <= 2:
                cards = line.cards
            lost = [token.card for token in cards if token.card not in on_the_board]
            if lost and (_unknown_label(line) or len(line.of_kind(Kind.WORD)) <= len(cards) + 1):
                raise unreadable(line)
            if lost:
                raise BoardError(
                    # Translators: The code is a card as it is typed, such as QD.
                    Message(
                        "The %(code)s on line %(line)s is among other words, and nowhere on "
                        "the board. Put it where it lies, or remove that line.",
                        code=str(lost[0]),
                        line=line.number,
                    )
                )

    def refuse_foreign_courts(self, on_the_board: set[Card]) -> None:
        """Passed over as a note, such a card would count as home."""
        for line in self.notes:
            if _SLOT_NAMES.fullmatch(line.rest):
                continue
            words = line.of_kind(Kind.WORD)
            courts = [word for word in words if word.is_foreign_court]
            is_prose = len(words) - len(courts) > len(line.cards) + len(courts) + 1
            for court in courts:
                is_a_word = is_prose or court.text in _WORDS_LIKE_CARDS
                is_a_card = not court.text.isalpha() or _unknown_label(line) or not is_a_word
                if is_a_card and not court.could_mean <= on_the_board:
                    raise _not_a_card(court, line)


def parts_of(lines: list[Line]) -> Parts:
    """Raises `BoardError` for a line that is neither a note nor wholly readable."""
    parts = Parts()
    for line in _under_their_headings(_numbers_checked(lines)):
        if margin := _column_numbers(line):
            parts.margin = margin[0].start
            _begin_body(parts)
        elif names_cells_and_home(line):
            parts.has_top_row = True
        elif _is_note(line):
            parts.notes.append(line)
            # Under a heading, a single word may be someone's word for an empty first column.
            if parts.margin is not None and len(line.tokens) == 1:
                parts.body.append(unlabelled(line.number, ""))
        elif line.label in _HEADINGS or gives_foundations(line):
            is_cells = line.label is Label.CELLS
            (parts.cell_lines if is_cells else parts.home_lines).append(line)
            parts.margin = line.margin
            if is_cells:
                _refuse_words(line)
            _begin_body(parts)
        elif line.label is Label.TABLEAU:
            _refuse_words(line)
            _begin_body(parts)
            parts.margin = None  # What stands under a heading is often indented.
            parts.body += [replace(line, label=Label.NONE)] if line.cards else []
        else:
            _refuse_words(line)
            parts.body.append(line)
    _refuse_notes_among_cards(parts)
    return parts


def cells_on(line: Line) -> Cells:
    cells = line.places
    # Freecell Solver prints each cell four characters wide, and an empty one as spaces.
    if re.fullmatch(r"(?:  \w\w| {4}){1,4}", fields := line.rest.rstrip()):
        cards = iter(line.cards)
        starts = range(0, len(fields), 4)
        cells = [next(cards) if fields[start : start + 4].strip() else None for start in starts]
    if any(cells[len(CELLS) :]):
        raise BoardError(
            Counted(
                "There are only four free cells, but %(count)s is given on line %(line)s.",
                "There are only four free cells, but %(count)s are given on line %(line)s.",
                len(cells),
                line=line.number,
            )
        )
    return cells[: len(CELLS)]


def unreadable(line: Line) -> BoardError:
    """The refusal of a line's first word that is neither a card nor a known label."""
    if label := _unknown_label(line):
        return BoardError(
            # Translators: "Freecells:" and "Foundations:" are typed as they are in every language.
            Message(
                "%(word)s on line %(line)s is not a label that can be read. "
                'Begin the line with "Freecells:", "Foundations:", or ":" for a column.',
                word=quoted(label),
                line=line.number,
            )
        )
    words = line.of_kind(Kind.WORD) or unlabelled(line.number, line.text).of_kind(Kind.WORD)
    return _not_a_card(next((word for word in words if word.is_foreign_court), words[0]), line)


def _not_a_card(word: Token, line: Line) -> BoardError:
    is_foreign = word.is_foreign_court or _FOREIGN_SUIT.fullmatch(word.text)
    return BoardError(
        # Translators: The word comes in quotation marks.
        Message(
            "%(word)s on line %(line)s is not a card.", word=quoted(word.text), line=line.number
        ),
        *([ENGLISH_LETTERS] if is_foreign else []),
        # Translators: The letters and the cards are typed as they are in every language.
        Message("Write a rank (A, 2 to 10, J, Q or K) and then a suit, such as QH or 10S."),
    )


def _unknown_label(line: Line) -> str:
    match = (
        re.match(r"\W*+(\w[^:]{0,40}?)\W{0,3}:", line.text) if line.label is Label.NONE else None
    )
    return match[1] if match and not unlabelled(0, match[1]).cards else ""


def _is_note(line: Line) -> bool:
    """Whether this is a title or a remark. One may well mention a card."""
    words = line.of_kind(Kind.WORD)
    if not words or gives_foundations(line):
        return False
    tries = [token for token in (*words, *line.cards) if token.is_near_card]
    if line.label is Label.HOME and (line.has_colon or tries):
        return not tries and len(words) > 2
    if not line.cards and _SLOT_NAMES.fullmatch(line.rest) and line.label is not Label.COLUMN:
        return line.label is not Label.MARK or not line.has_colon or not tries
    if line.label in (Label.COLUMN, Label.ROW) or (line.has_colon and not line.cards):
        return not tries and len(words) > 1
    return 2 * len(tries) <= len(words) + len(line.cards)


def _refuse_words(line: Line) -> None:
    if line.of_kind(Kind.WORD):
        raise unreadable(line)


def _begin_body(parts: Parts) -> None:
    """Blank lines above a heading are not empty columns."""
    if all(line.is_blank for line in parts.body):
        parts.body.clear()


def _refuse_notes_among_cards(parts: Parts) -> None:
    """Such a line could be a column, so passing over it could shift the others."""
    numbers = [line.number for line in parts.body if line.cards]
    for note in parts.notes:
        if numbers and numbers[0] < note.number < numbers[-1]:
            raise unreadable(note)


def _column_numbers(line: Line) -> list[Token]:
    """The figures, if the line only numbers or letters the columns of the rows below it."""
    whole = line if line.label is Label.TABLEAU else unlabelled(line.number, line.text)
    words = whole.of_kind(Kind.WORD)
    names = "".join(word.text for word in words).upper()
    return (
        words
        if len(words) == len(COLUMNS) and names in ("12345678", "01234567", "ABCDEFGH")
        else []
    )


def _numbers_checked(lines: list[Line]) -> list[Line]:
    """A number is a line's label only if others have one too. Alone, it could be half a card."""
    numbered = [line for line in lines if line.label is Label.MARK and line.index is not None]
    is_a_list = sum(bool(line.cards) for line in numbered) > 1
    return [
        unlabelled(line.number, line.text)
        if line in numbered and not is_a_list and not line.has_colon
        else line
        for line in lines
    ]


def _under_their_headings(lines: list[Line]) -> list[Line]:
    """Give a heading that has no cards the one line that stands between it and the next label."""
    lines = list(lines)
    filled = [index for index, line in enumerate(lines) if not line.is_blank]
    # Unless all eight are marked, the line after "Freecells:" may be a column without its colon.
    ends = {*Label} - {Label.NONE}
    if sum(line.label is Label.MARK for line in lines) < len(COLUMNS):
        ends.remove(Label.MARK)
    for above, here, below in zip(filled, filled[1:], [*filled[2:], None], strict=False):
        heading, line = lines[above], lines[here]
        is_bare = heading.label in _HEADINGS and not heading.tokens and heading.index is None
        follows_cards = any(earlier.cards for earlier in lines[:above])
        is_enclosed = lines[below].label in ends if below else follows_cards and not _is_note(line)
        if is_bare and is_enclosed and line.label is Label.NONE and line.marks:
            lines[here] = replace(line, label=heading.label, tokens=_after_label(line))
    return lines


def _after_label(line: Line) -> tuple[Token, ...]:
    """A labelled line's first separator is its label's, so one is put in."""
    return (Token(Kind.FIELD, ",", 0), *line.tokens)


def _one_to_a_line(lines: list[Line]) -> Cells:
    first = min(1, *(line.index or 0 for line in lines))
    cells: Cells = [None] * len(CELLS)
    for line in lines:
        place = (line.index or 0) - first
        if place >= len(CELLS) or cells[place]:
            raise BoardError(
                Message(
                    "There are only four free cells, but another is given on line %(line)s.",
                    line=line.number,
                )
            )
        cells[place] = line.cards[0] if line.cards else None
    return cells
