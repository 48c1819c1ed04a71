import pytest

from games.engine import deal
from games.engine.deals import DEAL_RANGE_MESSAGE, LAST_DEAL, parse_deal_number
from tests.support.positions import rows_of


@pytest.mark.parametrize("row", rows_of("deals.tsv"), ids=lambda row: row["deal"])
def test_deals_are_those_of_windows(row):
    assert str(deal(int(row["deal"]))) == row["board"]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("617", 617),
        ("#617", 617),
        (" 617 ", 617),
        *((text, 617) for text in ("ms617", "Game #617", "deal 617", "FreeCell Game No. 617")),
        ("Deal: 31,465", 31465),
        ("６１７", 617),
        *((text, 1000) for text in ("1.000", "1\u00a0000", "１，０００", "１\u3000０００")),
        *((text, 617) for text in ("＃６１７", "Spiel Nr. 617", "Donne n° 617", "Partida n.º 617")),
        *((text, 617) for text in ("núm. 617", "nro. 617", "第617番")),
        ("ゲーム６１７番", 617),
        ("31,465", 31465),
        ("31 465", 31465),
        ("31\u202f465", 31465),
        ("31.465", 31465),
        ("1,000,000", 1_000_000),
        ("https://example.com/deal/617/", 617),
        ("example.com/deal/617?from=chat", 617),
    ],
)
def test_numbers_are_read_as_people_type_them(text, number):
    assert parse_deal_number(text) == number


@pytest.mark.parametrize(
    "text",
    [
        "",
        "0",
        "-4",
        "1000001",
        "6.17",
        "1,00",
        "six",
        "Deal",
        "pysol617",
        "1e3",
        "4\x00",
        "9" * 5000,
        "6²",
    ],
)
def test_anything_else_is_told_the_range(text):
    with pytest.raises(ValueError, match="from 1 to 1,000,000"):
        parse_deal_number(text)


def test_the_range_that_is_told_is_the_real_one():
    assert f" {LAST_DEAL:,}." in str(DEAL_RANGE_MESSAGE)
