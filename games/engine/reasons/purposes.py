"""The things that a move achieves. Each finder claims only what the line bears out."""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from games.engine.cards import BLACK_SUITS, KING, RED_SUITS, Card
from games.engine.position import CELLS, COLUMNS, HOME
from games.engine.reasons.codes import Reason, Why
from games.engine.reasons.turns import Turn
from games.engine.rules import last_run


class Interest(IntEnum):
    """How much a purpose is worth telling. It loses a point for each move that it lies ahead."""

    FACT = -2
    TIDYING = 1
    FREES_A_CARD = 3
    MAKES_ROOM = 4
    SENDS_HOME = 5
    WINS = 100


class Purpose(NamedTuple):
    reason: Reason
    interest: Interest


def purposes(first: Turn, later: list[Turn]) -> Iterator[Purpose]:
    if first.after.is_won:
        code = Why.LETS_THE_REST_GO_HOME if first.sent_home else Why.WINS
        yield Purpose(Reason(code), Interest.WINS)
    if first.uncovered:
        yield from _digging(first, later)
    if first.frees_cell:
        yield from _freeing_a_cell(first, later)
    if first.empties_column:
        yield from _emptying_a_column(first, later)
    if first.place == HOME:
        yield from _going_home(first, later)
    if first.place in COLUMNS and not set(first.run) & set(first.sent_home):
        yield from _building(first, later)


def _leading_to(turn: Turn, code: Why) -> Reason:
    return Reason(code, turn.delay, turn.card, len(turn.run) > 1, turn.onto)


def _digging(first: Turn, later: list[Turn]) -> Iterator[Purpose]:
    """What becomes of the cards under the moved ones, until something else covers them."""
    buried = first.uncovered
    for turn in (first, *later):
        if turn.place == first.source:
            if turn.onto in buried:
                code = Why.UNCOVERS_TO_BUILD_ON if turn.onto == buried[-1] else Why.DIGS_TO_BUILD_ON
                yield Purpose(_leading_to(turn, code), Interest.FREES_A_CARD)
            return
        if freed := [card for card in turn.gone_home if card in buried]:
            yield Purpose(_dug_out_for_home(first, freed[0], turn), Interest.SENDS_HOME)
        if turn.card in buried and turn.source == first.source and turn.place in COLUMNS:
            yield from _moving_on(first, turn)
        if not turn.after.column(first.source):
            if turn.delay and turn.after.empty_columns > turn.before.empty_columns:
                yield Purpose(Reason(Why.HELPS_TO_CLEAR, turn.delay), Interest.MAKES_ROOM)
            return


def _dug_out_for_home(first: Turn, card: Card, turn: Turn) -> Reason:
    if card != first.uncovered[-1]:
        code = Why.DIGS_FOR_HOME
    else:
        code = Why.UNCOVERS_FOR_HOME if turn.delay else Why.UNCOVERS_FOR_HOME_AT_ONCE
    followers = turn.gone_home[turn.gone_home.index(card) + 1 :]
    return Reason(code, turn.delay, card, followers=followers)


def _moving_on(first: Turn, turn: Turn) -> Iterator[Purpose]:
    """A buried card moves to another column. Was the first move needed for that?"""
    pile = first.before.cards_from(turn.card)
    if last_run(pile) == pile:
        if len(pile) > turn.longest_run:
            code = Why.SPLITS_FOR_A_CARD if turn.onto else Why.SPLITS_FOR_A_COLUMN
            yield Purpose(_leading_to(turn, code), Interest.FREES_A_CARD)
        return
    if turn.run[-1] == first.uncovered[-1]:
        code = Why.FREES_FOR_A_CARD if turn.onto else Why.FREES_FOR_A_COLUMN
    else:
        code = Why.HELPS_TO_FREE_FOR_A_CARD if turn.onto else Why.HELPS_TO_FREE_FOR_A_COLUMN
    yield Purpose(_leading_to(turn, code), Interest.FREES_A_CARD)


def _freeing_a_cell(first: Turn, later: list[Turn]) -> Iterator[Purpose]:
    yield Purpose(Reason(Why.FREES_A_CELL), Interest.TIDYING)
    for turn in later:
        spare = turn.before.empty_cells
        if turn.place in CELLS and spare == 1:
            code = Why.FREES_A_CELL_TO_FILL
        elif turn.place in COLUMNS and len(turn.run) > turn.longest_run // (spare + 1) * spare:
            code = Why.FREES_A_CELL_FOR_ROOM
        else:
            continue
        yield Purpose(_leading_to(turn, code), Interest.MAKES_ROOM)
        return


def _emptying_a_column(first: Turn, later: list[Turn]) -> Iterator[Purpose]:
    yield Purpose(Reason(Why.EMPTIES_A_COLUMN), Interest.TIDYING)
    for turn in later:
        if turn.place == first.source:
            code = Why.EMPTIES_A_COLUMN_TO_FILL
        elif turn.place in COLUMNS and len(turn.run) > turn.longest_run // 2:
            code = Why.EMPTIES_A_COLUMN_FOR_ROOM
        else:
            continue
        yield Purpose(_leading_to(turn, code), Interest.SENDS_HOME)
        return


def _going_home(first: Turn, later: list[Turn]) -> Iterator[Purpose]:
    card = first.card
    builders = BLACK_SUITS if card.is_red else RED_SUITS
    if card.rank == 1 or all(first.before.home[suit] >= card.rank - 1 for suit in builders):
        yield Purpose(Reason(Why.PUTS_AWAY), Interest.FACT)
    if card.rank == KING:
        yield Purpose(Reason(Why.COMPLETES_A_SUIT), Interest.TIDYING)
        return
    follower = Card.of(card.rank + 1, card.suit)
    for turn in (first, *later):
        if follower in turn.gone_home:
            code = Why.LEADS_HOME if turn.delay else Why.LEADS_HOME_AT_ONCE
            yield Purpose(Reason(code, turn.delay, follower), Interest.MAKES_ROOM)
            return


def _building(first: Turn, later: list[Turn]) -> Iterator[Purpose]:
    if first.onto:
        length = len(last_run(first.after.column(first.place)))
        yield Purpose(Reason(Why.MAKES_A_RUN, length=length), Interest.FACT)
    end = first.run[-1]
    for turn in later:
        if turn.onto == end:
            # At the end of another column it could have taken the card where it was.
            if first.source in COLUMNS:
                code, interest = Why.BUILDS_A_RUN_TO_JOIN, Interest.TIDYING
            else:
                code, interest = Why.GIVES_A_PLACE, Interest.SENDS_HOME
            yield Purpose(_leading_to(turn, code), interest)
            return
        if end in turn.run or end in turn.sent_home:
            return
