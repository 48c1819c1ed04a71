import random
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine import Position, deal, legal_moves, play
from games.engine.board_text import BoardError, read_board, write_board
from games.engine.cards import DECK
from tests.support.board_files import BOARDS, GOOD_BOARDS, REFUSED_BOARDS, WAYS_OF_SAVING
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
            '"QX" on line 8 is not a card. Write a rank and a suit, such as QH or 10S.',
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
    ],
)
def test_ways_to_write_a_late_position(text):
    assert read_board(text) == Position.parse(LATE)


def test_blank_lines_after_the_cells_are_empty_columns():
    position = read_board("Freecells: KD\n\n\nKS QD\n\n\n\n\nKH")
    assert str(position) == "KD - - - | - | - | KS QD | - | - | - | - | KH"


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
        ROWS_617.replace("\n", "\n\n", 1),
        "Freecells:\n" + ROWS_617,
        ROWS_617.replace(" AH\n", "\nAH "),
        ROWS_617.replace("\n", " "),
        "\nKS QD\nKD\nKH\nKC\nQH\nQC\nQS\n\n",
        "\n\n\nKS QD\nKD\nKH\nKC\nQH\nQC\nQS",
        "KS QD\n\n\nKD\n\n\nKH\n\n\nKC\n",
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
        (b"PK\x03\x04...", "not plain text"),
    ],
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
