from datetime import timedelta
from uuid import uuid4

import pytest
from django.test import Client
from django.utils import timezone

from core.jobs import Queue
from games.engine import Position, solver
from games.models import Game
from games.players.deletion import delete_player
from games.players.merge import merge_guest
from leaderboards.errors import Declined
from leaderboards.matches import stock as stocking
from leaderboards.matches.access import seats_of
from leaderboards.matches.attempts import call_race, start_attempt
from leaderboards.matches.challenges import MOST_HOSTED, join_match, rematch
from leaderboards.matches.ending import settle_all_matches
from leaderboards.matches.news import count_news
from leaderboards.matches.results import entries_of
from leaderboards.models import Match, Seat, Shuffle
from leaderboards.views.matches import NEW_MATCHES
from tests.support.matches import attempt, challenge, client_of, finish, league_of, start, stock
from tests.support.members import member
from tests.support.playing import make_moves, new_player, reloaded
from tests.support.positions import DEAL_4_WIN
from tests.support.racing import at_once

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


@pytest.fixture
def wait(time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    return lambda **span: time_machine.shift(timedelta(**span))


def result(match):
    return [(entry.place, entry.seat.name) for entry in entries_of(seats_of(match.pk))]


def is_over(match):
    return Match.objects.get(pk=match.pk).ended_at is not None


def test_with_no_stock_the_player_waits_while_a_worker_wins_a_shuffle(client, jobs, settings):
    settings.SHUFFLE_STOCK = {"easy": 2, "medium": 0, "hard": 1, "expert": 0}
    form = {"difficulty": "hard", "has_light": "on", "nickname": "Ada", "id": uuid4()}
    jobs.reachable = False
    assert "cannot be reached" in client.post("/matches/", form).text
    jobs.reachable = True
    for _ in range(3):
        assert "takes a moment" in client.post("/matches/", form, headers=HTMX).text
    assert len(jobs.queued()) == 1

    jobs.run(Queue.SLOW)
    addresses = {client.post("/matches/", form, headers=HTMX)["HX-Redirect"] for _ in range(2)}
    match = Match.objects.get()
    assert addresses == {f"/matches/{match.pk}/"}
    assert (match.has_light, match.seats.get().name) == (True, "Ada")
    assert solver.fewest_cells(Position.parse(match.board)) == 3

    jobs.run(Queue.SLOW)
    stocking.fill_stock()
    assert sorted(Shuffle.objects.values_list("difficulty", flat=True)) == ["easy", "easy", "hard"]
    assert not Shuffle.objects.filter(board=match.board).exists()


def test_a_refused_nickname_spends_no_shuffle(client):
    stock()
    assert "at most 24" in client.post("/matches/", {"nickname": "x" * 25}).text
    assert (Shuffle.objects.count(), Match.objects.count()) == (1, 0)


def test_wins_rank_by_time_and_the_rest_by_most_cards_home(wait):
    players = [
        member(name) for name in ("Slow", "Quick", "Far", "None", "Nil", "Playing", "Absent")
    ]
    match = challenge(*players)
    slow = start_attempt(players[0], match.pk)
    wait(seconds=1)
    attempt(match, players[1], DEAL_4_WIN)
    finish(slow, DEAL_4_WIN)
    attempt(match, players[3])
    attempt(match, players[2], DEAL_4_WIN[:-2])
    attempt(match, players[4])
    start(match, players[5])
    assert result(match) == [
        (1, "Quick"),
        (2, "Slow"),
        (3, "Far"),
        (4, "None"),
        (4, "Nil"),
        (None, "Playing"),
    ]
    page = client_of(players[0]).get(f"/matches/{match.pk}/")
    assert "number 2 of 5 so far" in page.text
    assert (page.text.count("<polyline"), page.text.count('href="/review/')) == (6, 5)


def test_a_challenge_ends_after_seven_days_and_its_last_attempt(wait):
    ada, bo, cy = member(), member(), member()
    match = challenge(ada, bo, cy)
    attempt(match, ada)
    wait(days=7, minutes=-1)
    last = start_attempt(bo, match.pk)
    wait(minutes=2)
    settle_all_matches()
    assert not is_over(match)
    with pytest.raises(Declined, match="over"):
        start(match, cy)
    assert "is over" in Client().post(f"/join/match/{match.token}/").text
    finish(last, DEAL_4_WIN)
    assert is_over(match)
    assert "you did not play it" in client_of(cy).get(f"/matches/{match.pk}/").text


def test_a_match_holds_eight_and_ends_when_all_have_played():
    players = [new_player() for _ in range(8)]
    match = challenge(*players)
    with pytest.raises(Declined, match="full"):
        join_match(new_player(), match.token, "")
    for player in players:
        assert not is_over(match)
        attempt(match, player)
    assert is_over(match)


def test_the_host_replaces_the_link_and_ends_the_match():
    ada, bo = member(), member()
    match = challenge(ada, bo)
    base = f"/matches/{match.pk}/"
    for path in ("new-link/", "close/", "race/"):
        assert "Only the host" in client_of(bo).post(base + path, follow=True).text
    client_of(ada).post(f"{base}new-link/")
    assert Client().get(f"/join/match/{match.token}/").status_code == 404
    client_of(ada).post(f"{base}leave/")
    client_of(bo).post(f"{base}close/")
    assert is_over(match)


def test_a_race_starts_those_present_on_one_clock(wait):
    ada, bo, late, away = players = [member() for _ in range(4)]
    match = challenge(*players)
    client_of(away).get(f"/matches/{match.pk}/")
    wait(seconds=7)
    with pytest.raises(Declined, match="two players"):
        call_race(ada, match.pk)
    for player in (bo, late):
        client_of(player).post(f"/matches/{match.pk}/poll/")
    call_race(ada, match.pk)
    begins = timezone.now() + timedelta(seconds=5)
    wait(seconds=2)
    call_race(ada, match.pk)
    early = client_of(bo).post(f"/matches/{match.pk}/start/", follow=True)
    assert early.context["countdown_ms"] == 3000
    assert not Game.objects.exists()

    wait(seconds=4)
    assert start(match, ada).created_at == start(match, bo).created_at == begins
    assert start(match, away).created_at == timezone.now()
    wait(seconds=10)
    assert start(match, late).created_at == timezone.now()


def test_a_poll_gets_only_what_has_changed():
    ada, bo = member(), member("Bo")
    match, client = challenge(ada), client_of(ada)
    seen = client.get(f"/matches/{match.pk}/").context
    poll = f"/matches/{match.pk}/poll/?stage={seen['stage']}&mark={seen['mark']}"
    assert client.post(poll).status_code == 204
    join_match(bo, match.token, "")
    assert "Bo" in client.post(poll).text
    start(match, ada)
    assert client.post(poll)["HX-Refresh"] == "true"


def test_the_menu_shows_a_result_or_a_challenge_until_it_has_been_seen():
    ada, bo, cy = member(), member(), member()
    league = league_of(ada, bo)
    stock(2)
    address = client_of(ada).post("/matches/", {"league": league.pk}).url
    match = Match.objects.get()
    assert [count_news(each) for each in (ada, bo, cy)] == [0, 1, 0]
    assert "data-matches-waiting" in client_of(bo).get("/help/").text
    assert "members of one league" in client_of(cy).post(f"/join/match/{match.token}/").text
    client_of(bo).get(f"/join/match/{match.token}/")
    assert count_news(bo) == 0

    attempt(match, ada)
    client_of(ada).get(address)
    assert count_news(ada) == 0
    attempt(join_match(bo, match.token, ""), bo)
    assert "New result" in client_of(ada).get("/matches/").text
    client_of(ada).get(address)
    assert count_news(ada) == 0
    rematch(bo, match.pk)
    assert count_news(ada) == 1


def test_a_rematch_is_one_new_match_for_those_who_played():
    ada, bo, idle = member("Ada"), member("Bo"), member("Idle")
    match = challenge(ada, bo, idle, has_light=True)
    with pytest.raises(Declined, match="after your attempt"):
        rematch(ada, match.pk)
    attempt(match, ada)
    attempt(match, bo)
    stock(2, number=5)
    second = rematch(bo, match.pk)
    assert rematch(ada, match.pk) == rematch(bo, match.pk) == second
    assert [seat.name for seat in seats_of(second.pk)] == ["Bo", "Ada"]
    assert second.has_light
    assert second.board != match.board


def test_a_guest_keeps_a_match_in_progress_on_signing_in():
    guest, ada = new_player(), member()
    own = start(challenge(ada), ada)
    match = challenge(guest, nickname="Guest")
    make_moves(start(match, guest), DEAL_4_WIN[:3])
    merge_guest(guest, ada)
    assert attempt(match, ada, DEAL_4_WIN[3:]).has_won
    assert result(match) == [(1, "Guest")]
    assert reloaded(own).is_playing


def test_a_merge_leaves_one_attempt_each(wait):
    guest, ada = new_player(), member("Ada")
    match = challenge(ada, guest)
    first = attempt(match, guest, DEAL_4_WIN[:3])
    wait(seconds=1)
    second = start(match, ada)
    merge_guest(guest, ada)
    assert Seat.objects.get() == first
    assert not reloaded(second).is_playing
    assert client_of(ada).get(f"/games/{second.id}/").url == "/matches/"


def test_a_deleted_players_opponents_keep_their_result():
    gone, playing, idle, ada = new_player(), member("Bo"), member(), member("Ada")
    match = challenge(gone, playing, idle, ada, nickname="Gone")
    challenge(gone)
    attempt(match, gone, DEAL_4_WIN)
    make_moves(start(match, playing), DEAL_4_WIN[:-2])
    attempt(match, ada)
    for player in (gone, playing, idle):
        delete_player(player)
    assert result(match) == [(1, "A former player"), (2, "A former player"), (3, "Ada")]
    assert client_of(ada).get(f"/matches/{match.pk}/").context["is_host"]
    assert Match.objects.count() == 1
    delete_player(ada)
    assert not Match.objects.exists()


def test_the_limits(client):
    ada = member()
    for _ in range(MOST_HOSTED):
        challenge(ada)
    with pytest.raises(Declined, match="20 challenges"):
        challenge(ada)
    NEW_MATCHES.spend("127.0.0.1", NEW_MATCHES._limit())
    assert client.post("/matches/").status_code == 429


@pytest.mark.both_ways
def test_two_requests_at_once_make_one_attempt_one_seat_and_one_rematch(transactional_db):
    ada, *others = [member() for _ in range(7)]
    match = challenge(ada, *others)
    assert len({*at_once(*[lambda: start(match, ada).id] * 2)}) == 1

    joins = [lambda: Client().post(f"/join/match/{match.token}/").status_code] * 2
    assert at_once(*joins).count(302) == 1

    for player in (ada, others[0]):
        attempt(match, player)
    stock(2)
    first, second = at_once(lambda: rematch(ada, match.pk), lambda: rematch(others[0], match.pk))
    assert first == second
