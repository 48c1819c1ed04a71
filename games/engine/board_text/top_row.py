"""Lines without a label that could be the free cells or the foundations."""

from collections.abc import Iterator
from itertools import pairwise, permutations
from typing import NamedTuple

from games.engine.board_text.columns import WIDTH, are_marked, trimmed
from games.engine.board_text.lines import Label, Line
from games.engine.board_text.parts import Cells, Parts
from games.engine.cards import Card
from games.engine.position import CELLS

_HALF = len(CELLS)
# How many lines are taken from the top and from the bottom.
_ENDS = ((1, 0), (0, 1), (2, 0), (0, 2))


class Split(NamedTuple):
    """The cells, and the lines that are left for the tableau."""

    cells: Cells
    body: list[Line]
    taken: tuple[Line, ...] = ()
    # Whether the lines taken are written unlike the rest, and whether a blank line sets them off.
    is_distinct: bool = False
    is_set_off: bool = False

    @property
    def is_plain_foot(self) -> bool:
        """Whether it takes the last lines, though no blank line sets them apart."""
        is_foot = bool(self.taken) and self.taken[0].number > self.body[0].number
        return is_foot and not self.is_set_off


def splits_of(parts: Parts) -> Iterator[Split]:
    """The body whole, and then with each choice of its outer lines as cells or foundations."""
    body, cells = parts.body, parts.cells()
    if not parts.has_top_row:
        yield Split(cells, body)
    filled = [index for index, line in enumerate(body) if not line.is_blank]
    in_play = [token.card for line in (*body, *parts.cell_lines) for token in line.cards]
    lacks_cells = not any(line.marks for line in parts.cell_lines)
    for top, bottom in _ENDS[:1] if parts.has_top_row else _ENDS:
        if len(filled) <= top + bottom:
            continue
        cut = filled[top - 1] + 1 if top else filled[-bottom]
        outer, rest = (body[:cut], body[cut:]) if top else (body[cut:], body[:cut])
        taken = tuple(line for line in outer if not line.is_blank)
        if not all(map(_could_be_cells, taken)):
            continue
        others = [line for line in rest if not line.is_blank]
        # Below the marked columns, a line without a mark may be the end of the last one.
        is_unmarked = top > 0 and are_marked(others) and len(others) == WIDTH
        is_distinct = parts.has_top_row or is_unmarked or _are_slots(taken, others)
        is_set_off = rest[0 if top else -1].is_blank and not _is_double_spaced(body)
        for held, tops in _roles(taken):
            if (
                (lacks_cells or not any(held))
                and (not parts.home_lines or not any(tops))
                and _could_be_home([token.card for token in tops if token], in_play)
            ):
                yield Split(held if lacks_cells else cells, rest, taken, is_distinct, is_set_off)


def _could_be_cells(line: Line) -> bool:
    """A lone dash is an empty column."""
    return line.label is Label.NONE and bool(line.cards or len(line.marks) >= _HALF)


def _roles(lines: tuple[Line, ...]) -> Iterator[tuple[Cells, Cells]]:
    """Each way to share the lines' places between the cells and the foundations."""
    first, *second = (line.places for line in lines)
    if second:
        pairs = [(first, *second)]
    elif not all(first) or (len(first) <= _HALF and not _is_spread(lines[0])):
        has_end = lines[0].text.rstrip(" ").endswith((",", ";", "\t", "|"))
        is_whole = len(first) <= _HALF or len(first) == 2 * _HALF or has_end
        pairs = [(first[:_HALF], first[_HALF:])] if is_whole else []
    else:
        # Nothing marks the empty places, so the foundations could begin anywhere.
        pairs = [(first[:cut], first[cut:]) for cut in range(len(first) + 1)]
    for pair in pairs:
        if all(len(group) <= _HALF for group in pair):
            yield from ((held, tops) for held, tops in permutations(pair))


def _is_spread(line: Line) -> bool:
    """Whether a card would fit between two of its cards."""
    return any(b.start - a.end > len("AS") for a, b in pairwise(line.cards))


def _could_be_home(tops: list[Card], in_play: list[Card]) -> bool:
    return not any(card.suit == top.suit and card < top for top in tops for card in in_play)


def _are_slots(taken: tuple[Line, ...], rest: list[Line]) -> bool:
    """Whether they are four or eight places with some marked empty, and could be no row."""
    widths = {len(line.places) for line in rest}
    is_top = taken[0].number < rest[0].number
    # A gap in the first row is an empty column, so the rows below would have it too.
    goes_on = any(len(line.marks) > len(line.cards) > 0 for line in rest)
    return all(
        len(line.cards) < len(line.marks) in (_HALF, 2 * _HALF)
        and (
            len(line.marks) not in widths
            or (is_top and (len(rest[0].cards) > len(line.cards) or not goes_on))
        )
        for line in taken
    )


def _is_double_spaced(body: list[Line]) -> bool:
    return all(line.is_blank for line in trimmed(body)[1::2])
