"""Boards as people type them who have other court letters, or a Japanese keyboard."""

from itertools import zip_longest

import pytest

from games.engine import Position, deal
from games.engine.board_text import BoardError, read_board, read_game, write_board
from games.engine.board_text.errors import ENGLISH_LETTERS
from games.engine.cards import RANKS, SUIT_SYMBOLS, SUITS

LATE = "KD - KC - | KS QD | - | KH | - | - | - | - | -"
# With mostly court cards left, a line of them can pass for a note or for moves.
POSITIONS = [
    deal(617),
    Position.parse(LATE),
    Position.parse("KH KS - - | - | JS KC | - | QH | - | - | QS | JH"),
    Position.parse("- - - - | KH | KC | - | KD | JC JH | QH | - | QC"),
    Position.parse("KH QD JD QH | - | KS | KD | TH JH | - | - | - | -"),
]
FULL_WIDTH = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)} | {32: 0x3000}


def layouts(position, write):
    cells = " ".join(write(card) if card else "-" for card in position.cells)
    columns = [" ".join(map(write, column)) for column in position.columns]
    rows = zip_longest(*position.columns)
    yield " | ".join([cells, *(column or "-" for column in columns)])
    for lines in (
        columns,
        [f": {column}" for column in columns],
        [f"{number}: {column}" for number, column in enumerate(columns, start=1)],
        [" ".join(write(card) if card else "-" for card in row) for row in rows],
    ):
        yield "\n".join([f"Freecells: {cells}", *lines])


@pytest.mark.parametrize("shape", ["{rank}{suit}", "{rank}{sign}", "{sign}{rank}", "{rank} {sign}"])
@pytest.mark.parametrize(("courts", "suits"), [("BDK", SUITS), ("VDR", SUITS), ("VDR", "TKCP")])
def test_other_court_letters_are_refused_for_what_they_are(courts, suits, shape):
    def write(card):
        rank = (RANKS[:10] + courts)[card.rank - 1]
        return shape.format(rank=rank, suit=suits[card.suit], sign=SUIT_SYMBOLS[card.suit])

    for position in POSITIONS:
        for text in layouts(position, write):
            for typed in (text, text.lower()):
                with pytest.raises(BoardError) as caught:
                    read_game(typed)
                assert ENGLISH_LETTERS in caught.value.messages, typed


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (": KS KH\nDame ♠", "Dame ♠"),
        ("Libres: DH\n: KS KH", "DH"),
        (": KS KH\n: DH", "DH"),
        *((f"Home: {top}\n: KH", top) for top in ("H-D", "D-H", "DH", "D♥", "D ♥", "♥D", "S-R")),
    ],
)
def test_a_single_foreign_court_does_not_count_as_home(text, word):
    with pytest.raises(BoardError, match=f'^"{word}" on line .* written with J, Q and K'):
        read_game(text)


@pytest.mark.parametrize(
    "note", ["Me vs you", "From the club in Washington DC last night", "a b c d ♥ ♣ ♦ ♠"]
)
def test_a_note_is_not_taken_for_foreign_courts(note):
    assert str(read_board(f"{note}\n{LATE}")) == LATE


@pytest.mark.parametrize("moves", ["dh", "Auto-play: off\nDH", "Moves: DH", "DH 12"])
def test_a_move_is_not_taken_for_a_foreign_court(moves):
    game = read_game(f"Freecells: - - - KH\n: KS\n{moves}")
    assert game.moves.words[0].text.lower() == "dh"


@pytest.mark.parametrize("keys", [{}, {"-": "ー", ",": "、", ".": "。", "[": "「", "]": "」"}])
def test_a_japanese_keyboard_types_the_same_board(keys):
    for text in (
        LATE,
        write_board(Position.parse(LATE)),
        "Free: [KD] [ ] [KC]\n1. KS,QD\n2. --\n3. KH",
        f"{LATE}\n1a 3-2",
    ):
        typed = text.translate(str.maketrans(keys)).translate(FULL_WIDTH)
        assert read_game(typed) == read_game(text)


def test_a_japanese_word_is_quoted_as_typed():
    with pytest.raises(BoardError, match='"フリーセル" on line 1 is not a label'):
        read_board("フリーセル：ＫＤ\n：ＫＳ")
