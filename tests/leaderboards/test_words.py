import re

import pytest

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
