import json

import pytest
from allauth.account.models import EmailAddress, EmailConfirmation
from allauth.mfa.models import Authenticator
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.apps import apps
from django.contrib.admin.models import ADDITION, CHANGE, LogEntry
from django.contrib.auth.models import Group, Permission
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import Player, SignUp, User
from accounts.players import player_of
from core.jobs.registry import job_for
from core.models import Mail
from games.models import Game, Puzzle, Reminder, Review, Seen
from games.players import remains
from games.players.deletion import delete_player
from games.players.export import export_json
from games.players.inventory import INVENTORY
from games.seen import note_seen
from leaderboards.boards import Attempts, deal_board
from leaderboards.models import Rating, Removal, Report, WeekWin
from leaderboards.ranking import Ranking
from tests.support.matches import attempt, challenge, league_of
from tests.support.members import assert_bands_count_the_standings, member, shown
from tests.support.packing import packed
from tests.support.playing import make_moves, new_player
from tests.support.winning import begin, begin_daily, declare_won, first_move, win_daily, win_deal

PASSWORD = "a long and unusual password"


def personal_models():
    """Mail, and every model from which foreign keys lead to a player or their user."""
    found = {Player, User, Mail}
    models = apps.get_models(include_auto_created=True)
    while more := {
        model
        for model in models
        if model not in found and any(field.related_model in found for field in model._meta.fields)
    }:
        found |= more
    return found


def counts():
    return {model._meta.label: model._default_manager.count() for model in personal_models()}


def member_with_everything(name):
    """A member with a row in every personal model. A new model needs a line here."""
    user = User.objects.create_user(f"{name}@example.com", PASSWORD)
    player = player_of(user)
    Player.objects.filter(pk=player.pk).update(display_name=name, name_key=name)
    player.refresh_from_db()
    user.groups.add(Group.objects.get_or_create(name="Moderators")[0])
    user.user_permissions.add(Permission.objects.first())
    LogEntry.objects.create(user=user, action_flag=ADDITION, object_repr="else@example.com")
    address = EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    EmailConfirmation.objects.create(email_address=address, key=f"secret-{name}")
    social = SocialAccount.objects.create(user=user, provider="github", uid=name)
    SocialToken.objects.create(account=social, token="secret-token")
    Authenticator.objects.create(user=user, type="webauthn", data={"name": "Phone", "k": "secret"})
    now = timezone.now()
    SignUp.objects.create(user=user, email=user.email, key="secret", code="secret", expires_at=now)
    Mail.objects.create(owner=player.pk, to=user.email, body="secret link", expires_at=now)
    Reminder.objects.create(player=player, hour=18, token=f"secret-{name}")
    packed(win_daily(player))
    note_seen(player, 2, Seen.SOLVER)
    game = begin(player, 1)
    Review.objects.create(game=game).so_far.create(step_id=1, outlook=[])
    Puzzle.objects.create(game=game, board=game.board, auto_play=True, move_number=1)
    Report.objects.create(reporter=player, reported=player, name=name, reason="offensive")
    league = league_of(player, name=name)
    WeekWin.objects.create(league=league, week=now.date(), member=league.members.get(), points=900)
    Removal.objects.create(league=league, player=player)
    challenge(player)
    Rating.objects.create(player=player)
    return player


def exported(player):
    return json.loads("".join(export_json(player)))


def test_every_model_that_leads_to_a_player_is_in_the_export(db):
    assert personal_models() == set(INVENTORY)
    data = exported(member_with_everything("one"))
    assert {holding.section for holding in INVENTORY.values()} == set(data)
    assert [section for section, rows in data.items() if not rows] == []


@pytest.mark.both_ways
def test_deleting_a_member_empties_every_such_model_and_spares_everyone_else(db):
    member_with_everything("one")
    with_one = counts()
    assert [label for label, count in with_one.items() if not count] == []
    delete_player(member_with_everything("two"))
    assert counts() == with_one


@pytest.fixture
def long_history(db, monkeypatch):
    """A member with everything, for whom two games at a time are too few."""
    monkeypatch.setattr(remains, "GAMES_AT_A_TIME", 2)
    monkeypatch.setattr(remains, "TURN_SECONDS", 0.01)

    def make(name):
        player = member_with_everything(name)
        for number in (1, 2, 3, 4):
            win_deal(player, number, seconds=10)
        return player

    return make


@pytest.mark.both_ways
@pytest.mark.parametrize("job_is_lost", [False, True])
def test_a_long_history_is_erased_by_jobs(long_history, jobs, run_jobs, job_is_lost):
    long_history("one")
    with_one = counts()
    player = long_history("two")
    jobs.queued()
    jobs.reset()
    assert delete_player(player)
    assert counts() != with_one
    if job_is_lost:
        jobs.queued()
        jobs.reset()
        assert job_for(remains.erase_remains).every
        remains.erase_remains()
    run_jobs()
    assert counts() == with_one
    assert_bands_count_the_standings()


def test_a_long_history_is_out_of_sight_before_any_job_has_run(long_history, client):
    player, rival, staff = long_history("one"), member("Rival"), member().user
    win_deal(rival, 3, moves=200, seconds=900)
    seat = attempt(challenge(player, rival), player)
    won = player.results.get(deal_number=3)
    LogEntry.objects.log_actions(staff.pk, [won], CHANGE, "Hid the entry.")
    pages = [f"/review/{won.game_id}/", f"/games/{won.game_id}/position.txt"]
    assert 404 not in [client.get(page).status_code for page in pages]
    assert shown(client.get("/leaderboards/deal/3/")) == [(1, "one"), (2, "Rival")]

    client.force_login(User.objects.get(pk=player.user_id))
    client.post(client.get("/accounts/delete/").url, {"password": PASSWORD})
    assert (
        "being erased" in client.post("/accounts/delete/", {"understood": "on"}, follow=True).text
    )

    holder = Game.objects.get(pk=won.game_id).player
    assert (holder.user, holder.guest_token_digest, holder.display_name) == (None, None, "")
    assert not Player.objects.filter(pk=player.pk).exists()
    assert [client.get(page).status_code for page in pages] == [404, 404]
    assert shown(client.get("/leaderboards/deal/3/")) == [(1, "Rival")]
    assert Ranking(deal_board(3, Attempts.FIRST)).size == 1
    assert not LogEntry.objects.exists()
    seat.refresh_from_db()
    assert (seat.player, seat.game, seat.outcome) == (None, None, "resigned")


def test_the_export_holds_no_secret_and_nothing_of_anyone_else(db):
    one, two = member_with_everything("one"), member_with_everything("somebody")
    Report.objects.create(reporter=two, reported=one, name="one", reason="private")
    text = "".join(export_json(one))
    assert "one@example.com" in text
    for unwanted in ("somebody", "else@", "private", "secret", one.user.password):
        assert unwanted not in text


def test_the_export_has_each_games_moves_but_not_those_of_a_daily_being_played(db):
    player = new_player()
    begin(player, 1)
    daily = begin_daily(player)
    daily = make_moves(daily, [first_move(daily.deal_number)])
    ordinary, withheld = exported(player)["games"]
    assert [event["move"] for event in ordinary["log"]] == [first_move(1)]
    assert not {"board", "opening_board", "deal_number", "log"} & set(withheld)
    declare_won(daily)
    assert exported(player)["games"][1]["opening_board"] == daily.opening_board


def test_the_download_is_a_json_file_in_which_a_name_stays_text(db, client):
    player = member_with_everything("one")
    name = '</script>"\\ 名前'
    Player.objects.update(display_name=name)
    client.force_login(player.user)
    response = client.get("/accounts/export/")
    assert response["Content-Disposition"].startswith('attachment; filename="freecell-')
    assert json.loads(response.getvalue())["player"][0]["display_name"] == name


def test_deleting_takes_the_password_and_a_confirmation_and_signs_out(db, client):
    client.force_login(member_with_everything("one").user)
    question = client.get("/accounts/delete/").url
    assert "reauthenticate" in question
    client.post(question, {"password": PASSWORD})
    assert "Nothing was deleted" in client.post("/accounts/delete/").text
    assert client.post("/accounts/delete/", {"understood": "on"}).url == "/"
    assert not any(counts().values())
    assert not Session.objects.exists()


def test_a_confirmation_without_the_password_deletes_nothing(db, client):
    client.force_login(member_with_everything("one").user)
    client.post("/accounts/delete/", {"understood": "on"})
    assert Player.objects.exists()


def test_a_member_without_a_password_can_delete_their_account(db, client):
    client.force_login(User.objects.create_user("social@example.com"))
    client.post("/accounts/delete/", {"understood": "on"})
    assert not User.objects.exists()


def test_a_guest_can_delete_their_data(db, client):
    client.post(f"/daily/{client.get('/daily/').context['date']}/start/")
    assert Game.objects.exists()
    client.post("/accounts/delete/", {"understood": "on"})
    assert not any(counts().values())


@pytest.mark.parametrize("url", ["/accounts/export/", "/accounts/delete/"])
def test_a_visitor_is_told_that_nothing_is_stored(db, client, url):
    assert "Nothing is stored" in client.get(url, follow=True).text
