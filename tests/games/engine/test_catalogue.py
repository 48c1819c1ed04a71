import subprocess
import sys

from games.engine import catalogue
from games.engine.catalogue import Difficulty


def test_it_holds_every_deal_but_the_lost_one():
    assert list(catalogue.numbers()) == [n for n in range(1, 32_001) if n != 11982]
    assert catalogue.entry(11982) is None
    assert catalogue.entry(32_001) is None


def test_its_ratings_match_the_published_counts():
    """Michael Keller's FreeCell FAQ says how many deals cannot be won with 0 to 4 cells."""
    needed = [catalogue.entry(number).cells for number in catalogue.numbers()]
    not_won = [1 + sum(cells > allowed for cells in needed) for allowed in range(5)]
    assert not_won == [31_931, 25_711, 6_619, 199, 1]


def test_each_deal_has_one_difficulty():
    ratings = [Difficulty.for_cells(cells) for cells in range(5)]
    assert ratings == ["easy", "easy", "medium", "hard", "expert"]
    listed = {number: rating for rating in Difficulty for number in catalogue.numbers(rating)}
    assert listed == {number: catalogue.entry(number).difficulty for number in catalogue.numbers()}


def test_reading_it_does_not_load_the_solver():
    code = "import sys, games.engine.catalogue as c; c.entry(1); sys.exit('numba' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)
