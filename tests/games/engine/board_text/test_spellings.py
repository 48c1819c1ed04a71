import random
from collections import Counter

from games.engine import Position
from games.engine.board_text import UnclearBoard, read_board
from tests.support.board_spellings import played_positions, spell
from tests.support.positions import rows_of


def test_thousands_of_positions_are_each_read_right_or_asked_about():
    chance = random.Random(12)
    positions = [Position.parse(row["board"]) for row in rows_of("positions.tsv")]
    positions += played_positions(40, seed=12)
    careful, asked = Counter(), Counter()
    for position in positions * 2:
        text, form, style, is_careful = spell(position, chance)
        # Without their gaps, these rows are letter for letter those of a fresh deal.
        if "no gaps" in style and sorted(map(len, position.columns)) == [6] * 4 + [7] * 4:
            continue
        careful[form, style] += is_careful
        try:
            read, offered = read_board(text), None
        except UnclearBoard as unclear:
            read, offered = None, [reading.position for reading in unclear.readings]
        assert read in (position, None), text
        if is_careful and offered:
            assert position in offered, text
            asked[form, style] += 1
    print(f"\nOf {careful.total():,} careful texts, {asked.total()} were asked about: {asked}")
    assert careful.total() > 5_000
    assert all(20 * asked[kind] < count for kind, count in careful.items() if count)


def test_lost_positions_typed_as_rows_are_never_read_as_another_board():
    for row in rows_of("positions.tsv"):
        if row["verdict"] == "lost":
            position = Position.parse(row["board"])
            rows = [
                " ".join(
                    str(pile[depth]) if depth < len(pile) else "  " for pile in position.columns
                )
                for depth in range(max(map(len, position.columns)))
            ]
            text = "\n".join([f"Free: {row['board'].partition('|')[0]}", *rows])
            try:
                readings = [read_board(text)]
            except UnclearBoard as unclear:
                readings = [reading.position for reading in unclear.readings]
            assert position in readings, text
