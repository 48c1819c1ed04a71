"""The deals and figures that a table works out offline, held to the engine."""

import json
import random
import subprocess
from itertools import product
from pathlib import Path

import pytest

from games.engine import deal, rules
from games.engine.deals import LAST_DEAL, parse_deal_number
from games.engine.scoring import Tally
from tests.support.positions import random_walk


@pytest.fixture
def browsers(node):
    def answers(**questions):
        script = Path(__file__).with_name("figures.mjs")
        return json.loads(
            subprocess.check_output([node, script], input=json.dumps(questions).encode())
        )

    return answers


def test_deals(browsers):
    numbers = [*range(1, 2001), *random.Random(0).sample(range(1, LAST_DEAL), 3000), LAST_DEAL]
    assert browsers(deals=numbers) == [str(deal(number)) for number in numbers]


def test_typed_numbers(browsers):
    def engines(text):
        try:
            return parse_deal_number(text)
        except ValueError as error:
            return str(error)

    typed = [
        *("617", "#617", " 617 ", "# 617", "31,465", "31 465", "31.465", "31\u202f465", "６１７"),
        *("1,000,000", "1,000.000", "1000001", "0", "-1", "", "six", "6 17", "617x", "9" * 30),
        *(
            "1.000",
            "1 000",
            "1\u00a0000",
            "１，０００",
            "１．０００",
            "１\u3000０００",
            "＃６１７",
            "6²",
        ),
        *("Spiel Nr. 1.000", "Donne n° 617", "Partida n.º 617", "ゲーム６１７番", "番"),
        *("núm. 617", "nro. 617", "第617番"),
        *("ms617", "Game #617", "DEAL: 31,465", "FreeCell game no. 617", "№617", "Deal", "x617"),
        *(
            "https://example.com/deal/4/",
            "example.com/deal/4?from=mail",
            "/deal/x/",
            "example.com/solver/?deal=4&auto_play=off",
        ),
    ]
    assert browsers(typed=typed) == list(map(engines, typed))


def test_scores(browsers):
    names = ("moves", "undos", "hints", "seconds", "won", "par", "in_the_dark")
    values = product(
        [0, 40, 41], [0, 3], [0, 2], [0, 64, 9999], *[[False, True]], [None, 40], [False, True]
    )
    figures = [dict(zip(names, each, strict=True)) for each in values]
    games = [
        each | {"status": "won" if each["won"] else "playing", "isDark": each["in_the_dark"]}
        for each in figures
    ]
    assert browsers(games=games) == [Tally(**each).score for each in figures]


def test_whether_a_move_is_left(browsers):
    positions = [after for seed in range(40) for *_, after in random_walk(seed, 60, auto_play=True)]
    expected = list(map(rules.has_legal_move, positions))
    assert browsers(boards=list(map(str, positions))) == expected
    assert set(expected) == {True, False}
