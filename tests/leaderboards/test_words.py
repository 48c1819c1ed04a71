import re

import pytest
from django.utils.translation import override

from accounts.name_rules import HIDDEN_NAME
from leaderboards import nicknames
from leaderboards.charts import rating_chart
from leaderboards.errors import Declined
from tests.support.members import member, record

pytestmark = pytest.mark.django_db


def test_only_one_tab_is_named_for_deals(client):
    tabs = re.search(
        r'aria-label="Leaderboards">(.*?)</nav>', client.get("/leaderboards/").text, re.S
    )
    assert re.findall(r">(Deal[^<]*)</a>", tabs[1]) == ["Deal table"]


@pytest.mark.parametrize("board", ["/leaderboards/", "/leaderboards/deal/617/"])
@pytest.mark.parametrize(
    ("only", "label", "explanation"),
    [
        ("unassisted", "No hint or undo", "The Solve Light may have been on."),
        ("dark", "Light off", "had the Solve Light off throughout"),
    ],
)
def test_a_filter_says_what_it_keeps(client, board, only, label, explanation):
    record(member(), in_the_dark=True)
    page = client.get(board, {"only": only}).text
    assert f'?only={only}" aria-current="true">{label}<' in page
    assert explanation in page
    assert not re.search("Unassisted|[Ii]n the dark", page)


@pytest.mark.parametrize("language", ["en-gb", "de", "ja"])
def test_no_nickname_reads_as_a_hidden_one_in_any_language(language):
    with override(language):
        typed = str(HIDDEN_NAME).upper()
    with pytest.raises(Declined, match="cannot be used here"):
        nicknames.allowed_name(typed)


def test_a_chart_is_labelled_in_the_language_but_drawn_in_none():
    with override("de"):
        chart = rating_chart([1000, 1025])
    assert [level.label for level in chart.levels] == ["1.000", "1.050"]
    assert chart.lines == ["0.00,100.00 100.00,50.00"]


def test_a_day_with_no_daily_is_named_in_the_readers_language(client):
    page = client.get("/leaderboards/?day=2999-03-01", headers={"Accept-Language": "de"})
    assert "März 2999" in page.text
