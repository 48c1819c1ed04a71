"""axe on every page. The pages come from the routes, so a new one cannot be forgotten."""

import re

import pytest
from django.template.loader import render_to_string

from tests.support.access import (
    DESKTOP,
    SMALL_PHONE,
    console_errors,
    faults_by_day_and_night,
    faults_on,
)
from tests.support.tour import furnish, pages_for, share_cookies

# The most colourful pages. The rest are made of the same parts.
ALSO_IN_DARK_MODE = re.compile(r"/(accounts|guide|settings|table|deal/4|review/.+)/$")
SAME_FOR_ALL = re.compile(r"/(help|leaderboards|solver)/.|/privacy/")


@pytest.fixture
def tour(site, new_context, client):
    def faults_along(paths, viewport, check):
        context = new_context(viewport=viewport, reduced_motion="reduce")
        share_cookies(client, context, site.url)
        page = context.new_page()
        errors = console_errors(page)
        found = []
        for path in paths:
            page.goto(site.url + path)
            found += [f"{path} {fault}" for fault in check(page)]
        return "\n".join(found + errors)

    return faults_along


def test_a_member_s_pages_on_a_small_phone(tour, client, run_jobs, axe_source):
    arguments = furnish(client, run_jobs)
    paths = pages_for(client, arguments)
    assert {"/", "/stats/", "/accounts/choose-game/", f"/review/{arguments['game_id']}/"} <= set(
        paths
    )

    def check(page):
        also_dark = ALSO_IN_DARK_MODE.search(page.url)
        return (faults_by_day_and_night if also_dark else faults_on)(page, axe_source)

    assert tour(paths, SMALL_PHONE, check) == ""


def test_a_newcomer_s_pages_on_a_desktop(tour, client, axe_source):
    # Of the pages that differ little from a member's, one of each kind is enough.
    paths = [path for path in pages_for(client) if not SAME_FOR_ALL.match(path)]
    assert {"/", "/daily/", "/accounts/login/", "/accounts/signup/", "/offline/"} <= set(paths)
    assert tour(paths, DESKTOP, lambda page: faults_on(page, axe_source)) == ""


def test_the_error_pages(site, page, axe_source):
    page.set_viewport_size(SMALL_PHONE)
    page.route(
        "**/error/*",
        lambda route, request: route.fulfill(
            body=render_to_string(request.url.rpartition("/")[2]), content_type="text/html"
        ),
    )
    # The others are 500.html in different words.
    for name in ("404", "500"):
        page.goto(f"{site.url}/error/{name}.html")
        assert faults_on(page, axe_source) == [], name


def test_the_check_finds_faults_where_there_are_some(page, axe_source):
    page.set_content('<button></button><p style="width: 200vw; color: #ddd">Faint and wide</p>')
    faults = " ".join(faults_on(page, axe_source))
    for fault in ("button-name", "color-contrast", "scrolls sideways"):
        assert fault in faults
