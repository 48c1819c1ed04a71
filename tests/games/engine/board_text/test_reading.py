import random
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Position, deal, legal_moves, play
from games.engine.board_text import BoardError, Form, UnclearBoard, read_board, write_board
from games.engine.cards import DECK
from tests.support.board_files import (
    BOARDS,
    EITHER_WAY,
    EITHER_WAY_AS_COLUMNS,
    EITHER_WAY_AS_ROWS,
    GOOD_BOARDS,
    REFUSED_BOARDS,
    WAYS_OF_SAVING,
    picture,
)
from tests.support.programs import require

COLUMNS_617 = (BOARDS / "617-columns.txt").read_text()
ROWS_617 = (BOARDS / "617-rows.txt").read_text()
LATE = "KD - KC - | KS QD | - | KH | - | - | - | - | -"
thorough = settings(max_examples=200)


@st.composite
def positions(draw):
    chance = random.Random(draw(st.integers(0, 2**32)))
    home = [chance.choice([0, chance.randint(0, 13)]) for _ in range(4)]
    cards = [card for card in DECK if card.rank > home[card.suit]]
    chance.shuffle(cards)
    cells = [cards.pop() if cards and chance.random() < 0.5 else None for _ in range(4)]
    columns = [[] for _ in range(8)]
    used = chance.sample(columns, chance.randint(1, 8))
    for card in cards:
        chance.choice(used).append(card)
    return Position.of(cells, columns)


def refusal(text):
    with pytest.raises(BoardError) as caught:
        read_board(text)
    return str(caught.value)


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_sample_boards_read_the_same_however_they_are_saved(way):
    for name, position in GOOD_BOARDS.items():
        assert read_board(WAYS_OF_SAVING[way]((BOARDS / name).read_text("utf-8-sig"))) == position
    for name, card in REFUSED_BOARDS.items():
        assert card in refusal(WAYS_OF_SAVING[way]((BOARDS / name).read_text())).upper()


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("bad-missing-5C.txt", "The 5 of clubs (5C) is missing."),
        (
            "bad-twice-7D.txt",
            "The 7 of diamonds (7D) is there twice, on line 1 and on line 2. "
            "The Ace of diamonds (AD) is missing.",
        ),
        (
            "bad-unknown-card.txt",
            '"QX" on line 8 is not a card. '
            "Write a rank (A, 2 to 10, J, Q or K) and then a suit, such as QH or 10S.",
        ),
    ],
)
def test_refusals_name_the_card_and_the_place(name, message):
    assert refusal((BOARDS / name).read_bytes()) == message


@pytest.mark.parametrize(
    "text",
    [
        f"| {LATE} |".strip("| ").lower(),
        LATE.replace("| KH", "\n| KH"),
        LATE.replace("-", "–").replace("KS", "♠K"),
        "Founds: H-Q C-Q D-J S-Q\nFC: KD - KC\nKS QD\n\nKH\n",
        "FC: KD - KC\n:KS QD\n:\n:KH\n:\n:\n:\n:\n:\n",
        "Foundations: QH QC JD QS\nFreecells:  KD      KC\n: KS QD\n: \n: KH\n",
        "KS QD\n-\nKH\n\n\n\n\n\nFree cells: KD - KC -\n",
        "Free: KD * KC *\nCol 1 KS QD\nCol 3 KH",
        "Cell 1: KD\nCell 3: KC\n0: KS QD\n2: KH",
        "Free cells:\nKD none KC none\nTableau:\nKS QD\nempty\nKH",
        "H-Q C-Q D-J S-Q\nFreecell: [KD] [ ] [KC] [ ]\n1) KS QD\n2)\n3) KH",
        "Home: hearts: Q, clubs: Q, diamonds: 11, spades: 12\nFC: KD - KC\n: KS QD\n:\n: KH",
        "Free: King of diamonds, -, King of clubs\n: King of spades, Queen of diamonds\n:\n: KH",
        '{"cells": ["KD", "", "KC", ""], "tableau piles": [["KS", "QD"], [], ["KH"]]}',
        "KD - KC -\nKS QD\n-\nKH\n-\n-\n-\n-\n-",
        "Free: KD - KC -\nCol 1: KS\nQD\nCol 3: KH",
        "Free cells   Foundations\nKD - KC -   QC JD QH QS\nKS - KH - - - - -\nQD - - - - - - -",
        "Free: KD - KC -\nRow 1: KS - KH - - - - -\nRow 2: QD - - - - - - -",
    ],
)
def test_ways_to_write_a_late_position(text):
    assert read_board(text) == Position.parse(LATE)


def offered(text, form=None):
    with pytest.raises(UnclearBoard) as caught:
        read_board(text, form)
    return {str(reading.position) for reading in caught.value.readings}


def test_a_blank_line_after_the_cells_shifts_no_column_unasked():
    text = "Freecells: KD\n\nKS\nKH QS\nKC\nQD\nQH\nQC\nJS"
    columns = "KS | KH QS | KC | QD | QH | QC | JS"
    assert offered(text) == {f"KD - - - | {columns} | -", f"KD - - - | - | {columns}"}
    assert str(read_board(text, Form.COLUMNS)) == f"KD - - - | - | {columns}"
    assert str(read_board(text + "\nJD")) == f"KD - - - | {columns} | JD"


def test_lines_that_are_rows_or_columns_are_asked_about_unless_told():
    assert offered(EITHER_WAY) == {EITHER_WAY_AS_ROWS, EITHER_WAY_AS_COLUMNS}
    assert str(read_board(EITHER_WAY, Form.ROWS)) == EITHER_WAY_AS_ROWS
    assert str(read_board(EITHER_WAY, Form.COLUMNS)) == EITHER_WAY_AS_COLUMNS


def test_deep_rows_without_a_gap_are_not_taken_on_trust():
    text = "Free: -\nKS KH\n" + "\n".join(
        ["QD", "JS", "TD", "9S", "8D", "7S", "KD", "QS", "JD", "TS", "9D", "8S"]
    )
    [only] = offered(text)
    assert str(read_board(text, Form.ROWS)) == only


def test_a_line_without_a_label_is_never_made_a_column_if_it_could_be_the_cells():
    columns = "KS\nJH QS\nKC QD JS TD 9S\n\nQH\nQC\nJD\nKD TS"
    meant = "KH JC - - | KS | JH QS | KC QD JS TD 9S | - | QH | QC | JD | KD TS"
    assert str(read_board("KH JC - -\n" + columns)) == meant
    assert meant in offered("KH JC\n" + columns)


def test_dashes_that_could_be_bullets_or_an_empty_first_column_are_asked_about():
    assert offered("Free: KH QS\n- KS KD KC\n- QH - QD\n- JS") == {
        "KH QS - - | KS QH JS | KD | KC QD | - | - | - | - | -",
        "KH QS - - | - | KS QH JS | KD | KC QD | - | - | - | -",
    }


def test_a_short_list_of_rows_loses_its_bullets():
    text = "* empty empty empty empty\n*                KH QC KC\n*                   KD"
    assert "- - - - | - | - | - | - | - | KH | QC KD | KC" in offered(text)


def test_a_last_card_set_apart_in_the_top_row_may_be_in_a_cell_or_at_home():
    text = "KH    KC   QD\n: KS\n: KD\n:\n:\n:\n:\n:\n:"
    assert {board.partition(" |")[0] for board in offered(text)} >= {"KH KC - -", "KH KC QD -"}


def test_a_full_top_row_is_not_made_the_first_column_where_the_last_may_be_blank():
    text = "KC KD KH KS   TC TD TH TS\nQC\nQD\nQH\nQS JD\nJC\nJH\nJS\n\n"
    assert "KC KD KH KS | QC | QD | QH | QS JD | JC | JH | JS | -" in offered(text)


def test_a_top_row_of_cells_and_foundations_is_offered_as_that():
    text = "KD -- KC --  QC JD QH QS\nKS -- KH -- -- -- -- --\nQD -- -- -- -- -- -- --"
    assert LATE in offered(text)


@pytest.mark.parametrize(
    "text",
    ["617", "ms617", "Game #617\r\n", "My game\nDeal 617", "example.com/solver/?deal=617", '"617"'],
)
def test_a_deals_number_is_that_deal(text):
    assert read_board(text) == deal(617)


@pytest.mark.parametrize(
    "text",
    [
        "Deal 5\n" + ROWS_617,
        "FreeCell\nFreecells:\nHome:\n" + ROWS_617,
        ROWS_617 + "Time 12:34\nMoves: 45",
        ROWS_617.replace("\n", "\n    "),
        ROWS_617.replace(" ", " - "),
        COLUMNS_617.replace(" ", "\t\t"),
        "".join(f"{n},{line}\n" for n, line in enumerate(COLUMNS_617.splitlines(), start=1)),
    ],
)
def test_what_stands_around_a_deal_does_not_change_it(text):
    assert read_board(text) == deal(617)


@pytest.mark.parametrize("above", ["\n", "\n\n\n"])
@pytest.mark.parametrize("below", ["", "\n\n\n"])
def test_blank_lines_around_marked_columns_are_spacing(above, below):
    position = read_board(f"Freecells: KD\n{above}: KS QD\n:\n: KH{below}")
    assert str(position) == "KD - - - | KS QD | - | KH | - | - | - | - | -"


def test_rows_in_a_markdown_table():
    heading = "| 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 |\n" + "|---" * 8 + "|\n"
    rows = "".join(f"| {row.replace(' ', ' | ')} |\n" for row in ROWS_617.splitlines())
    assert read_board(heading + rows) == deal(617)


@pytest.mark.parametrize(
    "text",
    [
        "".join(f": {row}\n" for row in ROWS_617.splitlines()),
        ROWS_617.replace(" AH\n", "\nAH "),
        ROWS_617.replace("\n", " "),
        "\nKS QD\nKD\nKH\nKC\nQH\nQC\nQS\n\n",
        "\n\n\nKS QD\nKD\nKH\nKC\nQH\nQC\nQS",
    ],
)
def test_text_that_could_mean_two_boards_says_so(text):
    assert refusal(text).startswith("That could be")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no cards"),
        ("Dear Sir,\nI am stuck.", "no cards"),
        (
            COLUMNS_617.replace("AD ", ""),
            '(AD) is missing. For cards that are home, add the line "',
        ),
        (ROWS_617.replace("AD ", ""), "(AD) is missing"),
        (COLUMNS_617.replace("KS", ""), "(KS) is missing"),
        (COLUMNS_617.replace("7D", "1D"), '"1D" on line 1'),
        (COLUMNS_617.replace("7S", "seven"), '"seven" on line 2'),
        (COLUMNS_617.replace(" 4S", "\n4S"), "line 9 would be a ninth"),
        (
            "Foundations: D-A\n" + COLUMNS_617,
            "(AD) is there twice, on its foundation and on line 3",
        ),
        ("Foundations: X-2\n" + COLUMNS_617, '"X-2" on line 1 is not a foundation'),
        ("Foundations: H-0 H-2\n" + COLUMNS_617, "H is given twice"),
        ("FC: KD KC KH KS QD\n", "only four free cells"),
        (write_board(deal(1)) * 2, "one board at a time"),
        (f"{deal(1)}\n{deal(2)}", "holds 2 boards"),
        ("KD - - - | KS | KH", "This one has 2"),
        (LATE.replace("KH", "KS"), "in column 1 and in column 3"),
        (b"PK\x03\x04" + bytes(range(256)), "not plain text"),
        *((picture(kind), "Pictures cannot be read") for kind in ("PNG", "JPEG", "GIF", "WEBP")),
        (picture(side=900), "Pictures cannot be read"),
        ("FC: KC\n: KS KH\nKD 8", '"8" on line 3 is not a card'),
        ("Spare: QD\n: KS KH\n: KD KC", '"Spare" on line 1 is not a label'),
        ("I also hold the QD up here\n: KS KH\n: KD KC", "The QD on line 1 is among other words"),
        (": KS KH\nnothing\n: KD KC", '"nothing" on line 2'),
        (
            "FC: -\nHome: QC JD QH QS\nKS QD\n\n\nKD\n\n\nKH\n\n\nKC\n",
            "which blank lines are empty columns",
        ),
        ("1: KS KH\n1: KD KC", "column number 1 on line 2"),
        ("Row 1: KS - KH\nRow 2: - KD KC", "The KD on line 2 has no card above it"),
        ('<card suit="hearts" rank="ten"/>', "line 1 spells its cards"),
        ("DQ SA C4\nH7 SK D4", '"DQ" on line 1 is not a card'),
        ("25 52 6a\n14 3h", "moves, but no board"),
        ("Deal 4\n57 57 51", "Moves follow the board, from line 2"),
        ("KD\n" * 401, "over 400 lines"),
        (COLUMNS_617 + "7D", "(7D) is there twice"),
        ("Free: K H\n: KS\n: KD", '"K" on line 1 is not a card'),
        ("Col 1: KS\nCol 2: KD\nCol 3: Q S", '"Q" on line 3 is not a card'),
        *((f"Free: KH\n: KS\n: {slip}", f'"{slip}" on line 3') for slip in ("QSQH", "Q", "S", "8")),
        ("Free: KH\nKS KD KC\nQH -  QD\nJ S -  -", '"J" on line 4 is not a card'),
        ("KC QC QH QS QD\nCol 3 KS\nCol 4 KD KH JD JC", "Line 1 has no number"),
        ("Free: KH\n: KS QH\n: KD QS\n\n1h 2h", "Moves follow the board, from line 5"),
        ("Deal 1\nDeal 2", "names 2 deals"),
        ("Game #1000001", "no deal 1000001"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else "file",
)
def test_refusals_name_the_cause(text, cause):
    assert cause in refusal(text)


def test_text_over_10_kb_is_refused_unread():
    assert read_board(COLUMNS_617.ljust(10240)) == deal(617)
    for text in (COLUMNS_617.ljust(10241), COLUMNS_617 + "♠" * 4000, b" " * 10241):
        assert "over 10 KB" in refusal(text)


@thorough
@given(positions())
def test_a_written_board_reads_back(position):
    assert read_board(write_board(position)) == position
    assert read_board(str(position)) == position


WORDS = [
    *map(str, DECK),
    "-",
    "|",
    ":",
    "FC:",
    "Founds:",
    "H-3",
    "\n",
    "\n\n",
    ",",
    "10",
    "♠",
    "\0",
    *("\t", "    ", "[", "]", "Col 1", "Row 2:", "3:", "Home", "Tableau:", "Deal 7", "25", "3h"),
]


@thorough
@given(st.text() | st.binary() | st.lists(st.sampled_from(WORDS)).map(" ".join))
def test_any_text_gives_a_board_or_a_message(text):
    assert_board_or_message(text)


@thorough
@given(positions(), st.integers(0, 300), st.integers(0, 9), st.sampled_from(WORDS) | st.text())
def test_a_damaged_board_gives_a_board_or_a_message(position, start, cut, junk):
    for text in (write_board(position), str(position), ROWS_617):
        assert_board_or_message(text[:start] + junk + text[start + cut :])


def assert_board_or_message(text):
    try:
        position = read_board(text)
    except BoardError as error:
        message = str(error)
    else:
        assert Position.parse(str(position)) == position
        return
    assert message.isprintable()
    assert message.endswith(".")
    assert len(message) < 250


@pytest.mark.parametrize("seed", range(8))
def test_freecell_solver_sees_the_board_that_was_written(seed, tmp_path: Path):
    position, chance = deal(seed + 1), random.Random(seed)
    for _ in range(seed * 6):
        if moves := list(legal_moves(position)):
            position = play(position, chance.choice(moves), auto_play=True).position
    (tmp_path / "board").write_text(write_board(position))
    # `-s -i` prints each position it examines, the given one first.
    command = [
        require("Freecell Solver"),
        "-p",
        "-t",
        "-s",
        "-i",
        "-mi",
        "2",
        str(tmp_path / "board"),
    ]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=60).stdout
    first = printed[printed.index("Foundations:") :].splitlines()[:10]
    assert read_board("\n".join(first)).key == position.key
