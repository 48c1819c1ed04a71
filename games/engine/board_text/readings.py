"""All the boards that a text's lines could mean, and the choice among them, which is no guess."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from games.engine.board_text.columns import (
    MARK_COLUMNS,
    WIDTH,
    Tableau,
    are_marked,
    as_columns,
    trimmed,
)
from games.engine.board_text.deck import DEALT_COLUMNS, DEALT_ROWS
from games.engine.board_text.errors import BoardError, Doubt, Form, Reading, UnclearBoard
from games.engine.board_text.lines import Label, Line
from games.engine.board_text.parts import Parts
from games.engine.board_text.rows import KEEP_GAPS, as_rows, packed_left
from games.engine.board_text.shapes import (
    could_be_rows,
    has_first_line_set_off,
    is_like_rows,
    taper,
)
from games.engine.board_text.top_row import Split, splits_of
from games.engine.cards import DECK, Card
from games.engine.messages import Message
from games.engine.position import CELLS, Position

_NO_GAPS = (
    Message("That could be rows whose gaps were left out, which would shift cards."),
    KEEP_GAPS,
)
_LIKE_ROWS = (
    Message("That could be rows that do not line up."),
    KEEP_GAPS,
    Message('For columns, begin each with ":".'),
)
_NO_LABEL = (
    Message(
        "That could be more than one board, as a line without a label may be the free cells or the "
        "foundations."
    ),
    # Translators: "It" is a line. The two labels are typed as they are in every language.
    Message('Begin it with "Freecells:" or "Foundations:".'),
)
_ROWS_OR_COLUMNS = (
    Message("That could be two boards, as its lines could be rows or columns."),
    # Translators: "Col 1:" and "Col 2:" are typed as they are in every language.
    Message(
        'Rows need "-" wherever they have no card. '
        'Columns can begin with "Col 1:", "Col 2:" and so on.'
    ),
)
_EMPTY_COLUMNS = Message(
    "That could be more than one board: it is not clear which columns are empty."
)


def the_reading(parts: Parts, form: Form | None) -> Position:
    """The only board that fits. Raises `UnclearBoard`, or `BoardError` if none does."""
    faults: dict[Form, BoardError] = {}
    readings = _all_readings(parts, form, faults)
    if not readings:
        is_rows = taper([len(line.cards) for line in parts.body if line.cards][1:])
        raise faults.get(form or (Form.ROWS if is_rows else Form.COLUMNS)) or _misfit(faults)
    distinct: dict[Position, Reading] = {}
    for reading in sorted(readings, key=lambda reading: bool(reading.doubt)):
        distinct.setdefault(reading.position, reading)
    first, *others = readings = list(distinct.values())
    if not others and not first.doubt:
        return first.position
    raise UnclearBoard(_question(readings), readings)


def _misfit(faults: dict[Form, BoardError]) -> BoardError:
    return next(
        iter(faults.values()), BoardError(Message("Those lines do not make a board."), MARK_COLUMNS)
    )


def _question(readings: list[Reading]) -> Doubt:
    if len({reading.form for reading in readings}) > 1:
        return _ROWS_OR_COLUMNS
    if len({(each.position.cells, each.position.home) for each in readings}) > 1:
        return _NO_LABEL
    fix = KEEP_GAPS if readings[0].form is Form.ROWS else MARK_COLUMNS
    return readings[0].doubt or (_EMPTY_COLUMNS, fix)


def _all_readings(parts: Parts, form: Form | None, faults: dict[Form, BoardError]) -> list[Reading]:
    labels = {line.label for line in parts.body}
    is_told = form is not None
    form = form or (Form.COLUMNS if Label.COLUMN in labels else None)
    form = form or (Form.ROWS if Label.ROW in labels else None)
    found: list[tuple[Split, Reading]] = []
    for split in splits_of(parts):
        for each in [form] if form else Form:
            read = _rows if each is Form.ROWS else _columns
            try:
                found += [
                    (split, Reading(_position(split, tableau), each, doubt))
                    for tableau, doubt in read(split, parts.margin, is_told=is_told)
                ]
            except BoardError as fault:
                faults.setdefault(each, fault)
    return _without_the_far_fetched(found)


def _without_the_far_fetched(found: list[tuple[Split, Reading]]) -> list[Reading]:
    if any(not split.taken and reading.form is Form.ROWS for split, reading in found):
        # Short last rows are usual, so they are not the cells unless a blank line sets them apart.
        found = [
            pair for pair in found if not (pair[0].is_plain_foot and pair[1].form is Form.ROWS)
        ]
    if any(split.is_distinct for split, _ in found):
        # Nobody writes a column as four places with some marked empty, unless all are so written.
        found = [pair for pair in found if pair[0].is_distinct or _is_sure_rows(pair[1])]
    if any(_is_sure_rows(reading) for _, reading in found):
        # Gaps that make sense as rows do not come about by chance.
        found = [pair for pair in found if pair[1].form is Form.ROWS or not pair[1].doubt]
    return [
        reading._replace(doubt=reading.doubt or _NO_LABEL)
        if any(line.cards for line in split.taken) and not split.is_distinct
        else reading
        for split, reading in found
    ]


def _is_sure_rows(reading: Reading) -> bool:
    return reading.form is Form.ROWS and not reading.doubt


def _has(split: Split, label: Label) -> bool:
    return any(line.label is label for line in split.body)


def _position(split: Split, tableau: Tableau) -> Position:
    cells = [token.card if token else None for token in split.cells]
    return Position.of(cells + [None] * (len(CELLS) - len(cells)), tableau)


def _columns(
    split: Split, _margin: int | None, *, is_told: bool
) -> Iterator[tuple[Tableau, Doubt]]:
    filled = [line for line in split.body if not line.is_blank]
    if cards := _deck_on_one_line(filled):
        ends = list(accumulate(DEALT_COLUMNS, initial=0))
        yield [cards[start:end] for start, end in pairwise(ends)], ()
        return
    if split.taken and not (split.is_distinct or split.is_set_off or _are_eight(split)):
        return
    doubt = (
        _LIKE_ROWS
        if is_like_rows(split.body) and not (is_told or _has(split, Label.COLUMN))
        else ()
    )
    for tableau in as_columns(split.body, is_told=is_told):
        yield tableau, doubt


def _rows(split: Split, margin: int | None, *, is_told: bool) -> Iterator[tuple[Tableau, Doubt]]:
    filled = [line for line in split.body if not line.is_blank]
    if cards := _deck_on_one_line(filled):
        yield [cards[first::WIDTH] for first in range(WIDTH)], ()
        return
    rows = filled[: max((n + 1 for n, line in enumerate(filled) if line.cards), default=0)]
    if not rows or not all(line.marks for line in rows):
        return
    is_deal = [len(row.cards) for row in rows] == DEALT_ROWS
    try:
        fits = as_rows(rows, margin)
    except BoardError:
        if not is_deal:
            raise
        fits = [(packed_left(rows), False)]
    # A mark before each line more often begins a column, and a blank line ends the top row.
    is_odd = _has(split, Label.MARK) and is_deal
    is_cut = len(rows) > 2 and not is_deal and has_first_line_set_off(split.body)
    for tableau, shows_gaps in fits:
        if is_told or (shows_gaps and not is_cut) or (is_deal and not is_odd):
            yield tableau, ()
        elif shows_gaps:
            yield tableau, _NO_LABEL
        elif could_be_rows(split.body) or _has(split, Label.ROW):
            yield tableau, _NO_GAPS


def _deck_on_one_line(filled: list[Line]) -> list[Card]:
    is_deck = len(filled) == 1 and len(filled[0].cards) == len(DECK) and not are_marked(filled)
    return [token.card for token in filled[0].cards] if is_deck else []


def _are_eight(split: Split) -> bool:
    """Whether the lines left are eight columns, none of them merely left off the end."""
    filled = sum(not line.is_blank for line in split.body)
    if numbered := sum(line.index is not None for line in split.body):
        return numbered == WIDTH and split.taken[0].number < split.body[0].number
    is_full = len(split.taken[0].cards) in (len(CELLS), 2 * len(CELLS))
    return WIDTH in (filled, len(trimmed(split.body)), is_full and len(split.body))
