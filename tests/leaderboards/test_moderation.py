from datetime import timedelta

import pytest
import time_machine
from django.contrib.admin.models import LogEntry
from django.core.exceptions import ValidationError
from django.test import Client
from django.utils import timezone

from accounts.models import Player, User
from accounts.renaming import rename
from games.players.deletion import delete_player
from leaderboards.made_up import made_up_players, make_up
from leaderboards.models import Report
from tests.support.members import member, record, shown, sign_up

pytestmark = pytest.mark.django_db

DEAL = "/leaderboards/deal/617/"


@pytest.fixture
def staff():
    client = Client()
    client.force_login(User.objects.create_superuser("staff@example.com"))
    return client


def act(staff, model, action, row):
    response = staff.post(f"/admin/{model}/", {"action": action, "_selected_action": row.pk})
    assert response.status_code == 302


def report(client, player, reason="offensive"):
    return client.post(f"/players/{player.pk}/report/", {"reason": reason}, follow=True)


def test_a_name_is_reported_once_by_each_player_and_follows_a_guest_into_an_account(client):
    rude = member("Rude")
    assert "Please choose a reason" in report(client, rude, "").text
    assert "Thank you" in report(client, rude).text
    report(client, rude)
    sign_up(client, "Reporter")
    filed = Report.objects.get()
    assert (filed.reporter.display_name, filed.reported, filed.name) == ("Reporter", rude, "Rude")


def test_upholding_a_report_hides_the_name_everywhere_and_keeps_the_scores(client, staff):
    rude = member("Rude")
    record(rude)
    report(client, rude), report(Client(), rude)
    act(staff, "leaderboards/report", "hide_names", Report.objects.first())

    assert shown(client.get(DEAL)) == [(1, "Name hidden")]
    for page in DEAL, f"/players/{rude.pk}/", f"/players/{rude.pk}/report/":
        assert "Rude" not in client.get(page, follow=True).text
    assert not Report.objects.filter(is_open=True).exists()

    act(staff, "accounts/player", "show_names", rude)
    assert shown(client.get(DEAL)) == [(1, "Rude")]


def test_a_report_does_not_hide_the_name_that_has_replaced_it(client, staff):
    player = member("Rude")
    report(client, player)
    rename(player, "Polite")
    act(staff, "leaderboards/report", "hide_names", Report.objects.get())
    assert Player.objects.get(pk=player.pk).public_name == "Polite"


def test_hiding_an_entry_lets_the_players_next_best_stand(client, staff):
    player = member("A")
    record(player, 500), record(member("B"), 800)
    too_good = record(player, 1200)
    board = f"{DEAL}?attempts=any"
    act(staff, "games/result", "hide", too_good)
    assert shown(client.get(board)) == [(1, "B"), (2, "A")]
    act(staff, "games/result", "show", too_good)
    assert shown(client.get(board)) == [(1, "A"), (2, "B")]


def test_barring_takes_a_player_off_every_board(client, staff):
    player = member("A")
    record(player)
    act(staff, "accounts/player", "bar", player)
    assert shown(client.get(DEAL)) == shown(client.get("/leaderboards/stars/")) == []
    act(staff, "accounts/player", "lift_bar", player)
    assert shown(client.get("/leaderboards/stars/")) == [(1, "A")]


@pytest.mark.parametrize("workers_can_be_reached", [True, False])
def test_forgiving_a_date_mends_the_streaks(client, staff, jobs, run_jobs, workers_can_be_reached):
    list(make_up(players=1, wins=1))
    name, missed = made_up_players().get().display_name, timezone.now() + timedelta(days=1)
    jobs.reachable = workers_can_be_reached
    with time_machine.travel(missed + timedelta(days=1)):
        assert shown(client.get("/leaderboards/streak/")) == []
        staff.post("/admin/games/forgivendate/add/", {"date": missed.date(), "reason": "Outage"})
        run_jobs()
        assert shown(client.get("/leaderboards/streak/")) == [(1, name)]
        staff.post(f"/admin/games/forgivendate/{missed.date()}/delete/", {"post": "yes"})
        run_jobs()
        assert shown(client.get("/leaderboards/streak/")) == []


def test_every_page_of_the_admin_opens(client, staff):
    player = member()
    result = record(player)
    report(client, player)
    rows = {
        "accounts/user": player.user,
        "accounts/player": player,
        "games/result": result,
        "leaderboards/report": Report.objects.get(),
    }
    pages = [f"{model}/{row.pk}/change/" for model, row in rows.items()]
    pages += [f"{model}/?q=x" for model in [*rows, "accounts/refusedname", "account/emailaddress"]]
    for page in ["", "games/forgivendate/add/", *pages]:
        assert staff.get(f"/admin/{page}").status_code == 200, page


def test_the_admin_is_for_staff_and_signs_in_by_the_sites_own_page(client):
    assert client.get("/admin/login/").url.startswith("/accounts/login/")
    client.force_login(member().user)
    assert client.get("/admin/", follow=True).status_code == 403


def test_a_change_of_case_does_not_escape_a_report(client, staff):
    rude = member("Rude Name")
    report(client, rude)
    rename(rude, "rude name")
    report(client, rude)
    act(staff, "leaderboards/report", "hide_names", Report.objects.get(name="Rude Name"))

    assert Player.objects.get(pk=rude.pk).name_hidden
    assert not Report.objects.filter(is_open=True).exists()


def test_deleting_an_account_takes_it_out_of_the_admins_log(staff):
    leaving, staying = member("Leaving", "leaving@example.com"), member("Staying")
    staff.post(f"/admin/accounts/user/{leaving.user_id}/change/", {"is_active": "on"})
    for player in leaving, staying:
        act(staff, "accounts/player", "hide_names", player)
    assert LogEntry.objects.count() == 3

    delete_player(leaving)

    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["Staying"]


def test_a_name_that_was_put_away_while_staff_upheld_its_report_cannot_come_back(client, staff):
    player = member("Rude")
    report(client, player)
    rename(player, "Polite")
    act(staff, "leaderboards/report", "hide_names", Report.objects.get())
    with pytest.raises(ValidationError, match="cannot be used"):
        rename(player, "RUDE")


def test_a_name_that_comes_back_after_its_report_was_closed_can_be_reported_again(client, staff):
    player = member("Rude")
    report(client, player)
    rename(player, "Polite")
    act(staff, "leaderboards/report", "dismiss", Report.objects.get())
    rename(player, "Rude")
    report(client, player)
    assert Report.objects.get(is_open=True).name == "Rude"
