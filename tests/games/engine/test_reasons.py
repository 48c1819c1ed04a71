"""Each reason is read back as English, and its claims are checked against the replayed line."""

import re
from collections import Counter
from functools import cache
from itertools import takewhile

import pytest

from games.engine import Position, deal, play, solver
from games.engine.cards import DECK
from games.engine.moves import parse_line
from games.engine.reasons import Why, hint_reason
from games.engine.rules import last_run, refusal
from games.reason_words import WORDS, WORDS_FOR_A_RUN, reason_in_words
from tests.support.positions import DEAL_4_WIN, board, rows_of

CARDS = {card.label: card for card in DECK}
PARTS = {
    "CARD": r"the (\w+[♣♦♥♠])",
    "RUN": r"the ((?:run from the )?\w+[♣♦♥♠])",
    "GOAL": r"(onto the \w+[♣♦♥♠]|into an empty column)",
    "DIG": r"(Uncovers|Digs towards)",
    "WHEN": r"(| at once| on the next move| \d+ moves later)",
}
CLAIMS = {}
SAMPLES = [(True, 120), (False, 20)]
# Wins, with auto-play off, whose first moves have reasons that the samples may lack.
RARE = [
    (board("KH KS", "KC QC JC TC"), "KS>h TC>h JC>h QC>h KC>h KH>h"),
    (board("KC KS QH KD KH"), "KH>a KD>b KS>2 KH>3 KD>4 QH>h KH>h KD>h KS>h KC>h"),
    (board("KC QH KD KH"), "KH>a KD>b KH>3 QH>2 KD>4 KH>5 KD>6 QH>h KH>h KD>h KC>h"),
]


def pattern(words):
    return re.compile(re.sub("|".join(PARTS), lambda part: PARTS[part[0]], words))


def claim(words):
    return lambda check: CLAIMS.setdefault(pattern(words), check)


class Replay:
    """`boards[n]` is the position before `line[n]`."""

    def __init__(self, boards, line):
        self.boards, self.line = boards, line
        self.start, self.next = boards[:2]
        self.card, self.place = line[0]
        self.source = self.start.place_of(self.card)

    def lies_under_the_move(self, card):
        return self.card in self.start.cards_from(card)[1:]

    def check_digs(self, dig, card):
        assert self.lies_under_the_move(card)
        assert (dig == "Uncovers") == (self.start.cards_from(card)[1] == self.card)

    def goes_home(self, card, turn):
        return self.boards[turn].place_of(card) != "h" == self.boards[turn + 1].place_of(card)

    def check_moves(self, turn, run, goal=None):
        (card, place), before = self.line[turn], self.boards[turn]
        assert card == CARDS[run.split()[-1]]
        assert run.startswith("run") == (len(before.cards_from(card)) > 1)
        if goal:
            wanted = (CARDS[goal.split()[-1]],) if goal.startswith("onto") else ()
            assert before.column(place)[-1:] == wanted

    def check_frees_a_cell(self):
        assert self.source in "abcd"
        assert self.next.empty_cells > self.start.empty_cells

    def check_empties_a_column(self):
        assert self.start.column(self.source)
        assert not self.next.column(self.source)
        assert self.next.empty_columns > self.start.empty_columns

    def needs_every(self, space, turn):
        """Whether the move would be refused with one more cell, or one more column, in use."""
        before, move = self.boards[turn], self.line[turn]
        cells, columns = list(before.cells), list(before.columns)
        filler = next(card for card in DECK if card != move.card)
        if space == "cell":
            cells[cells.index(None)] = filler
        else:
            spare = [i for i in range(8) if not columns[i] and str(i + 1) != move.place]
            columns[spare[0]] = (filler,)
        return refusal(Position(tuple(cells), tuple(columns), before.home), move) is not None


def turn_of(when):
    return int(when.split()[0]) if "later" in when else int("next" in when)


@claim("(?:(Lets the rest go home, which wins)|Wins) the game")
def wins(game, rest):
    assert game.next.is_won
    assert bool(rest) == (sum(game.start.home) + (game.place == "h") < 52)


@claim(
    r"DIG CARD, which goes homeWHEN(?:\. The (\w+[♣♦♥♠]) follows it|\. (\d+) more cards follow it)?"
)
def goes_home(game, dig, card, when, follower, more):
    turn = turn_of(when)
    game.check_digs(dig, CARDS[card])
    assert game.goes_home(CARDS[card], turn)
    assert not follower or game.goes_home(CARDS[follower], turn)
    before, move = game.boards[turn], game.line[turn]
    order = [move.card, *play(before, move, auto_play=True).sent_home]
    behind = list(takewhile(lambda each: each != CARDS[card], reversed(order)))
    assert not more or int(more) == len(behind)


@claim("DIG CARD, which takes RUNWHEN")
def uncovers(game, dig, card, run, when):
    game.check_digs(dig, CARDS[card])
    game.check_moves(turn_of(when), run, f"onto the {card}")


@claim("(Frees|Helps to free) RUN, which moves GOALWHEN")
def frees_a_card(game, verb, run, goal, when):
    move = game.line[turn_of(when)]
    assert verb != "Frees" or move.card in last_run(game.next.column(game.source))
    assert game.lies_under_the_move(move.card)
    assert "not in order" in str(refusal(game.start, move._replace(place="h")))
    game.check_moves(turn_of(when), run, goal)


@claim("Splits a run too long to move, so that CARD can go GOALWHEN")
def shortens_a_run(game, card, goal, when):
    before, place = game.boards[turn_of(when)], game.line[turn_of(when)].place
    assert game.lies_under_the_move(CARDS[card])
    is_run = len(before.cards_from(CARDS[card])) > 1
    game.check_moves(turn_of(when), f"run from the {card}" if is_run else card, goal)
    room = (before.empty_cells + 1) * 2 ** (before.empty_columns - (not before.column(place)))
    assert len(game.start.cards_from(CARDS[card])) > room


@claim("Helps to clear its column, which is emptiedWHEN")
def column_is_emptied(game, when):
    assert game.boards[turn_of(when)].column(game.source)
    assert not game.boards[turn_of(when) + 1].column(game.source)


@claim("Frees a cell")
def frees_a_cell(game):
    game.check_frees_a_cell()


@claim("Frees a cell that CARD needsWHEN")
def frees_the_last_cell(game, card, when):
    game.check_frees_a_cell()
    game.check_moves(turn_of(when), card)
    assert game.line[turn_of(when)].place in "abcd"
    assert game.needs_every("cell", turn_of(when))


@claim("(Frees a cell|Empties a column), which makes room to move RUNWHEN")
def makes_room(game, how, run, when):
    game.check_frees_a_cell() if "cell" in how else game.check_empties_a_column()
    game.check_moves(turn_of(when), run)
    assert game.needs_every(how.split()[-1], turn_of(when))


@claim("Empties a column")
def empties_a_column(game):
    game.check_empties_a_column()


@claim("Empties a column for RUNWHEN")
def empties_a_column_for(game, run, when):
    game.check_empties_a_column()
    game.check_moves(turn_of(when), run, "into an empty column")
    assert game.line[turn_of(when)].place == game.source


@claim("Puts away a card that nothing in play can be built on")
def is_not_needed(game):
    assert game.place == "h"
    in_play = [card for card in DECK if game.start.place_of(card) != "h"]
    assert not any(card.builds_on(game.card) for card in in_play)


@claim("Completes its suit")
def completes_a_suit(game):
    assert game.start.home[game.card.suit] < game.next.home[game.card.suit] == 13


@claim("Lets CARD follow it homeWHEN")
def is_followed(game, card, when):
    assert (game.place, CARDS[card]) == ("h", game.card + 4)
    assert game.goes_home(CARDS[card], turn_of(when))


@claim(r"Makes a run of (\w+) cards")
def makes_a_run(game, length):
    column = game.next.column(game.place)[::-1]
    links = takewhile(lambda i: column[i].builds_on(column[i + 1]), range(len(column) - 1))
    assert len(list(links)) + 1 == int(length) > len(game.start.cards_from(game.card))


@claim("(?:Builds a run that RUN joins|Gives RUN a place to go)WHEN")
def is_built_on(game, joining, landing, when):
    end = game.start.cards_from(game.card)[-1]
    game.check_moves(turn_of(when), joining or landing, f"onto the {end.label}")
    assert game.line[turn_of(when)].place == game.place
    assert not landing or game.source in "abcdh"


@claim("This is the next step on the way to a win")
def generic(game):
    assert game.boards[-1].is_won


def checked_claims(position, line, auto_play):
    boards = [position]
    for move in line:
        boards.append(play(boards[-1], move, auto_play=auto_play).position)
    for index in range(len(line)):
        game = Replay(boards[index:], line[index:])
        reason = hint_reason(game.start, game.line, auto_play=auto_play)
        text = reason_in_words(reason).removesuffix(".")
        [(check, words)] = [(c, m) for p, c in CLAIMS.items() if (m := p.fullmatch(text))]
        try:
            check(game, *words.groups())
        except AssertionError as untrue:
            raise AssertionError(f"{text} ({game.start}; {game.line[:11]})") from untrue
        assert reason.is_generic == (check is generic)
        yield reason.code, reason.is_run and reason.code in WORDS_FOR_A_RUN


@cache
def claims_made(auto_play, deals):
    rows = [row for row in rows_of("positions.tsv") if row["verdict"] == "winnable"]
    rows = [row for row in rows if row["needs"] == "take-back"] + rows[: deals // 2]
    positions = [deal(5000 + number) for number in range(deals)]
    positions += [Position.parse(row["board"]) for row in rows]
    made = Counter()
    for position in positions:
        solution = solver.solve(position, auto_play=auto_play)
        assert solution.line
        made.update(checked_claims(position, solution.line, solution.auto_play))
    print(len(positions), "lines", made.total(), "hints", made[Why.NEXT_STEP, False], "generic")
    return made


@pytest.mark.parametrize(("auto_play", "deals"), SAMPLES)
def test_every_reason_is_true_and_few_are_generic(auto_play, deals):
    made = claims_made(auto_play, deals)
    assert made[Why.NEXT_STEP, False] <= made.total() / 10


def test_every_code_has_words_and_some_line_reaches_them():
    reached = {each for sample in SAMPLES for each in claims_made(*sample)}
    for position, line in RARE:
        reached.update(checked_claims(position, parse_line(line), False))
    assert set(WORDS) == set(Why)
    assert reached == {(code, False) for code in WORDS} | {(code, True) for code in WORDS_FOR_A_RUN}


def test_the_reasons_for_a_published_solution():
    assert (Why.NEXT_STEP, False) not in list(checked_claims(deal(4), DEAL_4_WIN, True))


def test_a_reason_looks_ahead_to_the_card_that_is_dug_out():
    position = deal(4)
    for move in DEAL_4_WIN[:11]:
        position = play(position, move, auto_play=True).position
    reason = hint_reason(position, DEAL_4_WIN[11:], auto_play=True)
    assert reason_in_words(reason) == "Digs towards the A♠, which goes home 2 moves later."
