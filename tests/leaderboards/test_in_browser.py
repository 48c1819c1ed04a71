"""Leagues, a race and a rated game, as people play them: each in a browser of their own."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.utils import timezone
from playwright.sync_api import expect

from games.engine import deal, replay
from games.models import Game
from leaderboards.models import Rating, Seat
from tests.support.access import SMALL_PHONE, faults_on
from tests.support.matches import attempt, challenge, client_of, start, stock
from tests.support.members import PASSWORD, member
from tests.support.playing import make_moves
from tests.support.positions import DEAL_4_WIN
from tests.support.table import Table
from tests.support.tour import share_cookies
from tests.support.winning import winning_line

LAST_MOVES = 2


@pytest.fixture
def visit(site, new_context, axe_source):
    """Opens a page in a new browser, on a small phone. No script may throw there."""
    tables = []

    def open_page(address, player=None, viewport=SMALL_PHONE):
        context = new_context(reduced_motion="reduce", viewport=viewport)
        if player:
            share_cookies(client_of(player), context, site.url)
        tables.append(table := Table(context.new_page(), site))
        table.page.goto(address if "://" in address else site.url + address)
        table.check_access = lambda: check_access(table.page)
        return table

    def check_access(page):
        assert faults_on(page, axe_source) == []

    yield open_page
    assert [error for table in tables for error in table.errors] == []


def press(table, name):
    """A button that leads to a new page."""
    with table.page.expect_navigation():
        table.button(name).click()


def join(visit, link, nickname):
    table = visit(link)
    table.page.get_by_label("Your nickname").fill(nickname)
    press(table, "Join")
    return table


def invite_on(table):
    return table.page.locator("[data-invite]").get_attribute("data-invite")


def game_at(table):
    table.page.wait_for_url(re.compile("/games/"))
    return Game.objects.get(id=table.page.url.split("/")[-2])


def nearly_win(table, line=DEAL_4_WIN):
    """Most moves are made on the server, where they cost far less time."""
    game = game_at(table)
    make_moves(game, line[game.moves : -LAST_MOVES])
    table.page.reload()


def win(table, line=DEAL_4_WIN):
    nearly_win(table, line)
    table.tap(*line[-LAST_MOVES:])
    return table.expect_win()


def sign_up(table, name):
    table.page.goto(f"{table.url}/accounts/signup/")
    for field, text in [
        ("display_name", name),
        ("email", f"{name}@example.com"),
        ("password1", PASSWORD),
    ]:
        table.page.locator(f"[name={field}]").fill(text)
    with table.page.expect_navigation():
        table.page.locator("[name=password1]").press("Enter")


def home_after(count):
    return str(sum(replay(deal(4), DEAL_4_WIN[:count], auto_play=True).home))


def test_three_guests_form_a_league_from_one_link_and_compare_a_daily(visit):
    ada = visit("/leagues/")
    ada.page.get_by_label("League name").fill("The office")
    ada.page.get_by_label("Your nickname").fill("Ada")
    press(ada, "Create")
    ada.button("QR code").click()
    assert ada.page.get_by_alt_text("QR code").evaluate("image => image.naturalWidth") > 0
    league, link = ada.page.url, invite_on(ada)
    bo, cy = join(visit, link, "Bo"), join(visit, link, "Cy")

    for table in (ada, bo):
        table.page.goto(league)
        table.page.get_by_role("link", name="Play it").click()
        press(table, "Start")
    summary = win(ada, winning_line(game_at(ada).deal_number))
    expect(summary).to_contain_text("You are number 1 of 1 so far in The office.")
    sign_up(ada, "Adeline")

    for table in (ada, cy):
        table.page.goto(league)
        rows = table.page.locator("[data-state]")
        expect(rows).to_have_text(
            [re.compile(each, re.S) for each in ("Ada.*Won", "Bo.*Playing", "Cy.*Not begun")]
        )
    cy.check_access()


def test_two_race_live_and_a_third_plays_their_replays_later(visit):
    stock()
    ada = visit("/matches/")
    ada.page.get_by_label("Your nickname").fill("Ada")
    press(ada, "Challenge")
    ada.expect_text("a lost connection does not stop the clock")
    link = invite_on(ada)
    bo = join(visit, link, "Bo")
    expect(ada.page.locator("[data-present]")).to_have_count(2)
    assert "data-card" not in bo.page.content()
    ada.check_access()
    press(ada, "Start the race")
    games = game_at(ada), game_at(bo)
    assert games[0].created_at == games[1].created_at

    nearly_win(ada)
    ada.tap(DEAL_4_WIN[-2])
    expect(bo.page.locator(".rival")).to_have_attribute("data-rival-home", home_after(-1))
    bo.check_access()
    ada.tap(DEAL_4_WIN[-1])
    expect(ada.expect_win()).to_contain_text("You are the first to finish.")
    expect(bo.page.locator(".rival")).to_have_attribute("data-outcome", "won")

    bo.tap(DEAL_4_WIN[0])
    bo.expect_moves(1)
    sign_up(bo, "Robert")
    expect(win(bo)).to_contain_text("You are number 2 of 2 so far.")

    cy = join(visit, link, "Cy")
    press(cy, "Start")
    rivals = cy.page.locator(".rival")
    expect(rivals).to_contain_text(["Ada", "Bo"])
    Game.objects.filter(id=game_at(cy).id).update(
        clock_counted=F("clock_counted") + timedelta(minutes=5)
    )
    expect(cy.page.locator(".rival[data-outcome=won][data-rival-home='52']")).to_have_count(2)
    cy.button("Resign").click()
    with cy.page.expect_navigation():
        cy.page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(cy.page.locator("tbody th")).to_contain_text(["Ada", "Bo", "Cy"])
    cy.check_access()
    cy.page.get_by_role("link", name="Review the game of Ada").click()
    cy.expect_text("Moves to win")


def test_two_members_finish_a_rated_game_at_different_times(visit):
    stock()
    ada = visit("/matches/", member("Ada"))
    press(ada, "Rated game")
    press(ada, "Start")
    expect(win(ada)).to_contain_text("waits for the next member")
    Seat.objects.update(tenths=9000)

    bo = visit("/matches/rated/", member("Bo"))
    assert "Ada" not in bo.page.content()
    press(bo, "Start")
    expect(bo.page.locator(".rival")).to_contain_text("Ada")
    expect(win(bo)).to_contain_text("took your rating to 1,105 (+105).")
    assert sorted(rating.points for rating in Rating.objects.all()) == [895, 1105]

    ada.page.goto(f"{ada.url}/")
    ada.button("Menu").click()
    ada.page.get_by_role("link", name="Matches 1 waiting").click()
    ada.page.get_by_role("link", name="New result").click()
    ada.expect_text("took your rating to 895 (−105)")


def test_the_clock_runs_on_in_a_menu_and_offline_until_the_time_is_up(visit):
    ada = member()
    match = challenge(
        ada, *(others := [member("A very long name indeed"), *(member() for _ in range(6))])
    )
    for other in others:
        attempt(match, other)
    game = start(match, ada)
    table = visit(f"/games/{game.id}/", ada)
    table.check_access()
    table.button("Menu").click()
    seconds = table.seconds()
    expect(table.stat("time")).not_to_have_text(f"0:{seconds:02}")
    expect(table.page.locator("#board")).not_to_have_attribute("data-face-down", "")
    table.page.keyboard.press("Escape")

    table.page.context.set_offline(True)
    table.tap(DEAL_4_WIN[0])
    table.expect_unsent(1)
    Game.objects.filter(id=game.id).update(created_at=timezone.now() - timedelta(minutes=16))
    table.page.context.set_offline(False)
    table.expect_text("Ran out of time")
    table.expect_text("over before these moves arrived")


def test_a_win_made_offline_says_that_the_clock_is_running_until_it_is_sent(visit):
    ada = member()
    table = visit(f"/games/{start(challenge(ada), ada).id}/", ada)
    nearly_win(table)
    table.page.context.set_offline(True)
    table.tap(*DEAL_4_WIN[-LAST_MOVES:])
    expect(table.expect_win()).to_contain_text("the clock is still running")
    table.page.context.set_offline(False)
    expect(table.expect_win()).to_contain_text("Now it is the others’ turn.")


@pytest.mark.browser_context_args(service_workers="allow")
def test_back_to_a_form_that_was_refused_shows_the_form(visit):
    table = visit("/leagues/")
    table.page.evaluate("navigator.serviceWorker.ready")
    table.page.reload()
    for name in ("x" * 25, "Family"):
        table.page.get_by_label("League name").fill(name)
        press(table, "Create")
    table.page.go_back()
    table.expect_text("Make a league")
