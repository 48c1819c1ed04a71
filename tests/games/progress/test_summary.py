"""What the summary of a win says, and where its Next leads."""

import re
from html import unescape

import pytest
from django.utils.html import strip_tags

from accounts.models import Player
from games.deals import difficulty_of
from games.models import Progress, Result
from games.progress import next_deal
from games.progress.earnings import earnings_of
from games.progress.milestones import firsts_between
from games.progress.summary import summary_for
from tests.support.playing import new_player
from tests.support.studied_games import play_as
from tests.support.winning import win_daily, win_deal

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest(client):
    player = new_player()
    play_as(client, player)
    return player


def summary_of(client, game):
    return re.search(r"data-won.*?</dialog>", client.get(f"/games/{game.pk}/").text, re.S)[0]


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


def next_after(client, game):
    link = re.search(r'class="button primary next" href="(.*?)".*?>(.*)', summary_of(client, game))
    return words(link[2]), link[1]


def dealt_by(client, url):
    return int(client.get(url).url.split("/")[2])


@pytest.mark.parametrize(
    ("figures", "rows"),
    [
        ({"seconds": 4}, ["Start", "90 moves", "Score"]),
        (
            {"undos": 1, "hints": 2},
            ["Start", "90 moves", "1 undo", "2 hints", "100 seconds", "Score"],
        ),
    ],
)
def test_the_arithmetic_is_folded_and_has_no_zero_rows(client, guest, figures, rows):
    summary = summary_of(client, win_deal(guest, 617, **figures))
    fold = re.search(r'<details class="[^"]*">.*</details>', summary, re.S)[0]
    assert re.findall(r'<th scope="row">(.*?)<', fold) == rows
    assert "the first win that the solver found" in fold
    assert not re.search(r"\bpar\b|\bline\b", words(summary.replace(fold, "")), re.I)


def test_a_guest_is_invited_once_whether_or_not_the_streak_s_note_is_due(client, guest):
    game = win_daily(guest)

    def invitations():
        summary = summary_of(client, game)
        rank = client.get(re.search(r'id="summary-rank" hx-get="(.*?)"', summary)[1]).text
        note = client.post("/stats/account-note/").text if "account-note/" in summary else ""
        assert "You would be" in rank
        return re.findall(r'href="/accounts/signup/.*?>(.*?)<', summary + rank + note)

    assert invitations() == ["A free account"]
    assert invitations() == ["Sign up"]


@pytest.mark.parametrize(
    ("light", "explained"),
    [
        (True, "Steady light The light never turned red."),
        (False, "In the dark You won with the light off and no hint."),
    ],
)
def test_a_badge_is_explained_on_each_win_that_has_it(client, guest, light, explained):
    for number in 617, 618:
        summary = words(summary_of(client, win_deal(guest, number, light=light)))
        assert summary.count(explained) == 1


@pytest.mark.parametrize("won_before", [0, 1])
def test_all_that_a_win_can_earn_has_its_words(guest, won_before):
    totals = ["stars", "table_solved", "longest_daily_streak", "longest_win_streak", "won"]
    totals += ["best_seconds", "fewest_moves", "steady_lights", "dark_wins"]
    firsts = firsts_between(Progress(won=won_before), Progress(**dict.fromkeys(totals, 100)))
    tally = summary_for(win_deal(guest, 617, light=False)).tally
    assert len(earnings_of(tally, Result(firsts=firsts, steady_light=True))) == len(firsts)


def test_a_first_win_mentions_no_streak(client, guest):
    assert "streak" not in words(summary_of(client, win_deal(guest, 617)))


def test_a_summary_left_open_from_an_earlier_version_gets_its_whole_score(client, guest):
    game = win_deal(guest, 4)
    Result.objects.update(awaits_solver=False)
    reply = client.get(f"/games/{game.pk}/score/", headers={"HX-Trigger": "summary-score"}).text
    assert reply.strip().startswith('<div id="summary-score"')
    assert "90 moves" in reply
    assert "data-share-text" not in reply


def test_next_keeps_the_chosen_difficulty_again_and_again(client, guest):
    url = "/deal/?difficulty=easy"
    for _ in range(next_deal.MOST_REMEMBERED + 2):
        number = dealt_by(client, url)
        label, url = next_after(client, win_deal(guest, number))
        assert (difficulty_of(number), label) == ("easy", "Next Easy deal")
    assert client.cookies["difficulty"].value.count(".") <= next_deal.MOST_REMEMBERED


def test_a_look_at_other_deals_does_not_lose_the_choice(client, guest):
    number = dealt_by(client, "/deal/?difficulty=hard")
    client.get("/deal/?difficulty=easy")
    client.get("/deal/?number=999999")
    game = win_deal(guest, number)
    assert next_after(client, game) == ("Next Hard deal", "/deal/?difficulty=hard")


@pytest.mark.parametrize("then", ["/deal/", "/deal/?number=2", "/deal/?number=2&difficulty=easy"])
def test_a_table_deal_leads_on_in_the_table_unless_it_came_by_difficulty(
    client, guest, monkeypatch, then
):
    monkeypatch.setattr("games.table.pages.random_deal", lambda *_, **__: 2)
    game = win_deal(guest, dealt_by(client, "/deal/?difficulty=easy"))
    assert next_after(client, game)[0] == "Next Easy deal"
    assert dealt_by(client, then) == 2
    assert next_after(client, game) == ("Next Deal 3", "/deal/3/")


def test_only_the_deal_that_was_chosen_keeps_a_difficulty(client, guest):
    daily = win_daily(guest)
    number = daily.deal_number
    client.cookies["difficulty"] = "easy-26.easy-82." + next_deal.mark_of(
        number, difficulty_of(number)
    )
    assert next_after(client, daily) == ("Next Random", "/deal/")
    assert next_after(client, win_deal(guest, 2))[0] == "Next Deal 3"


def test_choosing_stores_no_player_and_mends_a_damaged_cookie(client):
    client.cookies["difficulty"] = "soup.easy-" + "9" * 5000 + ".hard-1."
    number = dealt_by(client, "/deal/?difficulty=easy")
    assert client.cookies["difficulty"].value == f"hard-1.easy-{number}."
    assert not Player.objects.exists()
