"""The ways in which lines can be rows: every card lies under one in the row above."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate, pairwise

from games.engine.board_text.columns import WIDTH, Tableau
from games.engine.board_text.errors import BoardError
from games.engine.board_text.lines import Line
from games.engine.board_text.tokens import Kind, Token
from games.engine.messages import Message

# For each line, the column of each of its cards.
Grid = list[list[int]]
# How far along its line a token is.
Measure = Callable[[Line, Token], int]

KEEP_GAPS = Message('Write "-" wherever a row has no card.')
_NOT_LINED_UP = (Message("Those rows do not line up."), KEEP_GAPS)


def as_rows(rows: list[Line], margin: int | None) -> list[tuple[Tableau, bool]]:
    """Each tableau that fits, and whether the text shows that its gaps were kept.

    `margin` is where the first column begins, if that is known. Raises `BoardError` if none fits.
    """
    is_exact = True
    if not _has_room_for_gaps(rows):
        grids = _by_counting(rows, margin)
    elif not (grids := _by_alignment(rows, margin, slack=0)):
        grids = _by_alignment(rows, margin, slack=1)
        # Among cards of unequal width, small errors can add up to a whole column.
        is_exact = len({len(token.text) for row in rows for token in row.cards}) == 1
    faults = [_first_fault(rows, grid) for grid in grids]
    if all(faults):
        raise BoardError(*(faults[0] if faults else _NOT_LINED_UP))
    return [
        (_tableau(rows, grid), is_exact and _shows_gaps(rows, grid))
        for grid, fault in zip(grids, faults, strict=True)
        if not fault
    ]


def packed_left(rows: list[Line]) -> Tableau:
    return _tableau(rows, [list(range(len(row.cards))) for row in rows])


def _tableau(rows: list[Line], grid: Grid) -> Tableau:
    tableau: Tableau = [[] for _ in range(WIDTH)]
    for row, columns in zip(rows, grid, strict=True):
        for token, column in zip(row.cards, columns, strict=True):
            tableau[column].append(token.card)
    return tableau


def _first_fault(rows: list[Line], grid: Grid) -> list[Message]:
    above = set(range(WIDTH))
    for row, columns in zip(rows, grid, strict=True):
        for token, column in zip(row.cards, columns, strict=True):
            card = {"code": str(token.card), "line": row.number}
            if column >= WIDTH:
                return [
                    # Translators: The code is a card as it is typed, such as QD.
                    Message(
                        "A row has 8 places, but the %(code)s on line %(line)s would be a ninth.",
                        **card,
                    )
                ]
            if column not in above:
                return [
                    # Translators: The code is a card as it is typed, such as QD.
                    Message("The %(code)s on line %(line)s has no card above it.", **card),
                    KEEP_GAPS,
                ]
        above = set(columns)
    return []


def _shows_gaps(rows: list[Line], grid: Grid) -> bool:
    """Without a gap, the cards may only have been typed one after another.

    An indent that all the lines share shows nothing, and nor does a dash between all the cards.
    """
    first = min(grid[0], default=0)
    steps = {b - a for columns in grid for a, b in pairwise(columns)}
    is_ragged = any(columns and columns[0] != first for columns in grid) or len(steps) > 1
    return is_ragged or all(len(row.marks) == WIDTH for row in rows)


def _by_counting(rows: list[Line], margin: int | None) -> list[Grid]:
    """Marks or empty fields keep the gaps, if anything does."""
    grid = [[place for place, card in enumerate(row.places) if card] for row in rows]
    lead = min((columns[0] for columns in grid if columns), default=0)
    widths = {len(row.places) for row in rows}
    # Places before the first card are empty columns, or else a bullet or a spreadsheet's margin.
    shifts = [shift for shift in range(lead + 1) if max(widths) - shift <= WIDTH] or [lead]
    could_be_bullets = all(row.tokens[0].text in ("-", "*") for row in rows)
    has_margin = margin == 0 and not could_be_bullets
    if widths == {WIDTH + shifts[0]} or has_margin or rows[0].of_kind(Kind.BAR):
        shifts = shifts[:1]
    return [[[column - shift for column in columns] for columns in grid] for shift in shifts]


def _has_room_for_gaps(rows: list[Line]) -> bool:
    """Whether only spaces separate the cards, and some stretch of them could hold a card."""
    if all(len(row.marks) == WIDTH for row in rows) or any(map(_has_fields, rows)):
        return False
    width = min(len(token.text) for row in rows for token in row.cards)
    indents = [row.marks[0].start - row.label_end for row in rows]
    spaces = [b.start - a.end for row in rows for a, b in pairwise(row.marks)]
    has_marked_gaps = any(row.of_kind(Kind.GAP) for row in rows)
    indent = max(indents) - (min(indents) if has_marked_gaps else 0)
    return indent > width or max(spaces, default=0) > width + 1


def _has_fields(row: Line) -> bool:
    between = row.tokens[row.tokens.index(row.marks[0]) : row.tokens.index(row.marks[-1])]
    return any(token.kind in (Kind.FIELD, Kind.BAR) for token in between)


def _by_alignment(rows: list[Line], margin: int | None, slack: int) -> list[Grid]:
    """The grids in which each card is at most `slack` characters from the one above it."""
    widest = max(len(token.text) for row in rows for token in row.marks)
    edges: list[Measure] = [
        lambda _, token: token.start,
        lambda _, token: token.end - widest,
        # Where nothing makes up for the extra figure of a 10, it pushes the rest of its row along.
        lambda row, token: (
            token.start - sum("10" in each.text for each in row.cards if each.start < token.start)
        ),
    ]
    if rows[0].label_end:
        margin = rows[0].label_end + 1
        edges += [partial(_past_label, edge, rows[0].label_end) for edge in edges]
    return [
        grid
        for measure in (edges[:1] if slack else edges)
        for first in _first_row(rows[0], measure, margin, slack)
        if (grid := _followed_down(rows, first, measure, slack))
    ]


def _past_label(edge: Measure, usual_end: int, row: Line, token: Token) -> int:
    """A longer label, such as "Row 10", may push its row along too."""
    return edge(row, token) - row.label_end + usual_end


def _first_row(row: Line, measure: Measure, margin: int | None, slack: int) -> Iterator[list[int]]:
    """The columns that the marks could be in, with each spacing that fits them."""
    if len(row.marks) == WIDTH:
        yield list(range(WIDTH))
        return
    starts = [measure(row, token) for token in row.marks]
    distances = [b - a for a, b in pairwise(starts)]
    narrowest = min(len(token.text) for token in row.cards or row.marks) + 1
    for pitch in range(narrowest, min(distances, default=narrowest + 2) + 1):
        steps = [round(distance / pitch) for distance in distances]
        if any(abs(d - step * pitch) > slack for d, step in zip(distances, steps, strict=True)):
            continue
        lead, odd = divmod(max(0, starts[0] - (margin or 0)), pitch)
        spare = WIDTH - 1 - sum(steps)
        # An indent is empty columns only where another line shows that it is no margin.
        is_known = margin is not None and not odd and lead <= spare
        for first in [lead] if is_known else range(min(lead, spare) + 1):
            yield list(accumulate(steps, initial=first))


def _followed_down(rows: list[Line], first: list[int], measure: Measure, slack: int) -> Grid | None:
    """Put each card in the column of the mark above it. `None` if one is under no mark."""
    above = dict(zip(first, (measure(rows[0], token) for token in rows[0].marks), strict=True))
    grid = []
    for row in rows:
        columns = []
        for index, token in enumerate(row.marks):
            start = measure(row, token)
            near = [column for column, over in above.items() if abs(over - start) <= slack]
            near = [index] if len(row.marks) == WIDTH else near
            if token.kind is Kind.CARD and (len(near) != 1 or near[0] in columns):
                return None
            if token.kind is Kind.CARD:
                columns.append(near[0])
        above |= zip(columns, (measure(row, token) for token in row.cards), strict=True)
        grid.append(columns)
    return grid
