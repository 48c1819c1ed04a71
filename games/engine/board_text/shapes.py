"""What the shape of a text's lines says about whether they are rows."""

from itertools import pairwise

from games.engine.board_text.columns import WIDTH, are_marked, trimmed
from games.engine.board_text.deck import DEALT_COLUMNS, DEALT_ROWS, is_nearly_dealt_rows
from games.engine.board_text.lines import Line


def could_be_rows(body: list[Line]) -> bool:
    """Whether rows with their gaps left out would look like this."""
    inner = trimmed(body)
    lines = [line for line in inner if not line.is_blank]
    lengths = [len(line.cards) for line in lines]
    if lengths == DEALT_ROWS:
        return True
    is_evenly_spaced = inner == lines or (len(lines) > 2 and inner[::2] == lines)
    if not (is_evenly_spaced and taper(lengths) and all(lengths)) or lengths == DEALT_COLUMNS:
        return False
    numbers = [line.index for line in lines]
    # A colon is the usual mark of a column, so it takes more to doubt those.
    has_colons = are_marked(lines) and numbers != list(range(1, len(lines) + 1))
    if len(lines) != WIDTH:
        return not has_colons or len(lines) > WIDTH // 2
    if has_colons:
        return _play_could_give_rows(lines) and not _play_could_give_columns(lines)
    return _play_could_give_rows(lines) or not _play_could_give_columns(lines)


def is_like_rows(body: list[Line]) -> bool:
    """Whether reading the lines as columns would be a guess."""
    filled = [line for line in body if not line.is_blank]
    is_near_deal = is_nearly_dealt_rows([len(line.cards) for line in filled])
    is_grid = len(filled) != WIDTH and all(len(line.marks) == WIDTH for line in filled)
    return (
        could_be_rows(body)
        or _has_gaps(filled)
        or is_grid
        or (is_near_deal and not are_marked(filled))
    )


def has_first_line_set_off(body: list[Line]) -> bool:
    blanks = [line.is_blank for line in trimmed(body)]
    return blanks[1:2] == [True] and not all(blanks[1::2])


def taper(lengths: list[int]) -> bool:
    """Whether no line is longer than the one above, as no row is."""
    return bool(lengths) and all(a >= b for a, b in pairwise([WIDTH, *lengths]))


def _play_could_give_rows(lines: list[Line]) -> bool:
    """No deal has an eighth row, so play has built each card there on one in the seventh."""
    above = [token.card for token in lines[-2].cards]
    return all(any(token.card.builds_on(card) for card in above) for token in lines[-1].cards)


def _play_could_give_columns(lines: list[Line]) -> bool:
    return all(
        upper.card.builds_on(lower.card)
        for line, dealt in zip(lines, DEALT_COLUMNS, strict=True)
        for lower, upper in pairwise(line.cards[dealt - 1 :])
    )


def _has_gaps(lines: list[Line]) -> bool:
    """Whether lines keep gaps before some cards and not others, which columns never need."""
    places = [[n for n, card in enumerate(line.places) if card] for line in lines if line.cards]
    first = min((each[0] for each in places), default=0)
    steps = [{b - a for a, b in pairwise(each)} for each in places]
    usual = min(set().union(*steps), default=1)
    gapped = [
        each[0] > first or bool(step - {usual}) for each, step in zip(places, steps, strict=True)
    ]
    return sum(gapped) > 1
