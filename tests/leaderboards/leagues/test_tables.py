from datetime import date

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.listing import set_opted_out
from games.models import Seen
from games.seen import note_seen
from leaderboards.leagues.members import join_league, leave_league
from leaderboards.leagues.tables import Tables
from leaderboards.leagues.weeks import crown_all_weeks
from leaderboards.models import WeekWin
from tests.support.clock import at
from tests.support.matches import client_of, league_of
from tests.support.members import member
from tests.support.winning import begin_daily, declare_won, win_daily

pytestmark = pytest.mark.django_db
WEDNESDAY = date(2026, 5, 13)


@pytest.fixture(autouse=True)
def _on_tuesday(time_machine):
    time_machine.move_to(at("2026-05-12 12:00"), tick=False)


def today(league, day=WEDNESDAY):
    return [
        (place, line.member.name, line.state, line.streak)
        for place, line in Tables(league, day).today()
    ]


def week(league, day=WEDNESDAY):
    return [(place, line.member.name, line.points) for place, line in Tables(league, day).week()]


def test_the_day_side_by_side_and_the_week_by_daily_score(time_machine):
    ada, bo, cy, di, ed, fay = players = [
        member(name) for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Fay")
    ]
    league = league_of(*players)
    set_opted_out(bo, True)
    first = win_daily(ada, seconds=500).result.score
    win_daily(ed, "Pacific/Honolulu", seconds=0)
    win_daily(member("Outsider"))

    time_machine.move_to(at("2026-05-13 08:00"), tick=False)
    second, best = win_daily(ada, seconds=200).result.score, win_daily(bo).result.score
    note_seen(fay, begin_daily(cy).deal_number, Seen.SOLVER)
    win_daily(fay)
    assert today(league) == [
        (1, "Bo", "won", 1),
        (2, "Ada", "won", 2),
        (None, "Fay", "won", 1),
        (None, "Cy", "playing", 0),
        (None, "Di", "not_begun", 0),
        (None, "Ed", "not_yet_their_day", 1),
    ]
    assert week(league) == [
        (1, "Ada", first + second),
        (2, "Ed", ed.results.get().score),
        (3, "Bo", best),
    ]

    page = client_of(di).get(f"/leagues/{league.pk}/").text
    assert "/review/" not in page
    assert "/deal/" not in page
    assert "data-card" not in page


def test_the_summary_gives_the_place_in_each_league():
    ada, bo, cy = member("Ada"), member("Bo"), member("Cy")
    league_of(ada, bo, cy, name="Club")
    league_of(ada, cy, name="Family")
    league_of(bo, name="Not hers")
    win_daily(bo, seconds=50)
    win_daily(cy, seconds=300)
    game = win_daily(ada)
    client, slot = client_of(ada), f"/leaderboards/company/{game.pk}/"
    assert slot in client.get(f"/games/{game.pk}/").text
    places = client.get(slot).context["places"]
    assert [(str(league), *rest) for league, *rest in places] == [("Club", 2, 3), ("Family", 1, 2)]


def test_a_week_is_won_once_it_has_closed_everywhere_and_stays_won(time_machine):
    ada, bo, cy = member("Ada"), member("Bo"), member("Cy")
    league = league_of(cy, ada, bo)
    win_daily(cy, seconds=300)
    time_machine.move_to(at("2026-05-18 09:00"), tick=False)  # still Sunday in Honolulu
    late = begin_daily(ada, "Pacific/Honolulu")
    crown_all_weeks()
    assert not WeekWin.objects.exists()
    assert "named once" in client_of(cy).get(f"/leagues/{league.pk}/").text
    points = declare_won(late).result.score

    time_machine.move_to(at("2026-05-18 18:01"), tick=False)
    page = client_of(cy).get(f"/leagues/{league.pk}/")  # The job was lost.
    assert [(win.member.name, win.points) for win in page.context["tables"].past_winners()] == [
        ("Ada", points)
    ]
    leave_league(ada, league.pk)
    crown_all_weeks()
    assert "A former member" in client_of(cy).get(f"/leagues/{league.pk}/").text
    assert WeekWin.objects.count() == 1


def test_equals_share_a_week_and_a_newcomer_wins_none_from_before(time_machine):
    ada, bo, cy = member("Ada"), member("Bo"), member("Cy")
    league = league_of(ada, bo)
    for player, seconds in [(ada, 100), (bo, 100), (cy, 0)]:
        win_daily(player, seconds=seconds)
    assert [place for place, *_ in week(league)] == [1, 1]
    time_machine.move_to(at("2026-05-20 12:00"), tick=False)
    join_league(cy, league.token, "")
    crown_all_weeks()
    assert {win.member.name for win in WeekWin.objects.all()} == {"Ada", "Bo"}


@pytest.mark.parametrize("path", ["", "members/"])
def test_a_pages_queries_do_not_grow_with_the_members(path):
    owner = member()
    league, client = league_of(owner), client_of(owner)

    def queries_with_more(count):
        for _ in range(count):
            join_league(win_daily(member()).player, league.token, "")
        client.get(f"/leagues/{league.pk}/{path}")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/leagues/{league.pk}/{path}").status_code == 200
        return len(queries)

    assert queries_with_more(1) == queries_with_more(8)
