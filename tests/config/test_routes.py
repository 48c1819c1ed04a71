"""Walks every route as a stranger and as another player, aiming it at somebody else's things."""

import re
from itertools import product

import pytest
from allauth.mfa.models import Authenticator
from django.apps import apps
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone

from games.models import Puzzle
from games.play import start_game
from tests.support.matches import challenge, league_of
from tests.support.members import member
from tests.support.playing import make_moves
from tests.support.positions import DEAL_4_WIN

PASSKEY_ID = 7
OWNER_EMAIL = "owner@example.com"
# What anybody may see of a finished game, given its link, and of a listed member.
SHARED = {
    *("review", "review_show", "review_progress", "review_shortest", "review_line"),
    *("position_text", "moves_text", "game_text", "profile", "report_name"),
}
PERSONAL_ARGUMENTS = {"game_id", "puzzle_id", "step_id", "player_id", "pk", "league_id", "match_id"}
COMMAND = {"request_id": "theirs", "version": 2, "move": str(DEAL_4_WIN[2]), "signal": "pause"}
NONSENSE = ["\0", "9" * 5000, "-1", "²", "\N{PILE OF POO}<b>", "http://["]
FIELDS = [
    "number",
    "deal",
    "board",
    "page",
    "month",
    "difficulty",
    "next",
    "version",
    "move",
    "name",
    "email",
    "login",
    "show",
    "nickname",
    "league",
    "id",
    "order",
]


def routes(patterns=None, namespace="", arguments=()):
    """(name, arguments) for every named route."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        taken = (*arguments, *each.pattern.regex.groupindex)
        if hasattr(each, "url_patterns"):
            prefix = f"{each.namespace}:" if each.namespace else ""
            yield from routes(each.url_patterns, namespace + prefix, taken)
        elif each.name:
            yield namespace + each.name, taken


class Owner:
    def __init__(self):
        self.player = member(email=OWNER_EMAIL)
        self.won = make_moves(start_game(self.player, 4), DEAL_4_WIN)
        self.playing = make_moves(start_game(self.player, 4), DEAL_4_WIN[:2])
        self.league, self.match = league_of(self.player), challenge(self.player)
        self.puzzle = Puzzle.objects.create(
            game=self.won,
            board=self.won.opening_board,
            auto_play=True,
            move_number=1,
            outlooks={},
            due_at=timezone.now(),
        )

    def urls(self, game):
        values = {
            "game_id": game.id,
            "step_id": game.step.id,
            "puzzle_id": self.puzzle.id,
            "player_id": self.player.id,
            "league_id": self.league.id,
            "match_id": self.match.id,
            "pk": PASSKEY_ID,
            "number": 4,
            "day": timezone.now().date(),
            "app_label": "accounts",
        } | dict.fromkeys(["key", "token", "uidb36", "id", "object_id", "content_type_id"], 1)
        for name, arguments in routes():
            url = reverse(name, kwargs={argument: values[argument] for argument in arguments})
            yield name, url, PERSONAL_ARGUMENTS.intersection(arguments)

    def belongings(self):
        owned_by = {
            "accounts.Player": "pk",
            "accounts.User": "player",
            "mfa.Authenticator": "user__player",
            **dict.fromkeys(["games.Game", "games.Result", "games.Progress"], "player"),
            **dict.fromkeys(["leaderboards.Membership", "leaderboards.Seat"], "player"),
            **dict.fromkeys(["games.Event", "games.Puzzle"], "game__player"),
        }
        return [
            list(
                apps.get_model(label)
                .objects.filter(**{path: self.player.pk})
                .order_by("pk")
                .values()
            )
            for label, path in owned_by.items()
        ]


@pytest.fixture
def owner(db):
    return Owner()


@pytest.fixture(params=["stranger", "another player"])
def new_client(request, db):
    """A new client for each request, because some routes sign out."""
    user = member().user if request.param == "another player" else None

    def new_client(**options):
        client = Client(**options)
        if user:
            client.force_login(user)
        return client

    return new_client


def test_nobody_reaches_or_changes_what_is_anothers(owner, new_client):
    Authenticator.objects.create(pk=PASSKEY_ID, user=owner.player.user, type="webauthn", data={})
    before = owner.belongings()
    visits = {
        (name, url, bool(personal), game.is_playing and "game_id" in personal)
        for game in (owner.playing, owner.won)
        for name, url, personal in owner.urls(game)
    }
    assert len(visits) > 100
    for (name, url, is_personal, is_in_progress), method in product(
        sorted(visits), ["get", "post"]
    ):
        response = getattr(new_client(), method)(url, COMMAND)
        where = f"{method} {url}: {response.status_code}"
        assert response.status_code < 500, where
        assert OWNER_EMAIL.encode() not in response.getvalue(), where
        if name.startswith("admin:") or is_in_progress or (is_personal and name not in SHARED):
            to_sign_in = re.search("/(login|reauthenticate)/", response.get("Location", ""))
            assert (
                response.status_code in (403, 404, 405) or to_sign_in or name == "admin:logout"
            ), where
    assert owner.belongings() == before


def test_nothing_is_posted_without_the_csrf_token(owner, client):
    client = Client(enforce_csrf_checks=True)
    client.force_login(owner.player.user)
    accepted = [
        name for name, url, _ in owner.urls(owner.playing) if client.post(url).status_code != 403
    ]
    assert accepted == ["stop_reminder"]  # whose link is its proof


@pytest.mark.both_ways
@pytest.mark.parametrize("nonsense", NONSENSE, ids=lambda nonsense: ascii(nonsense)[:12])
def test_nonsense_never_causes_a_server_error(owner, client, nonsense):
    client.force_login(owner.player.user)
    headers = dict.fromkeys(["Referer", "Origin", "HX-Current-URL"], nonsense)
    for name, url, _ in owner.urls(owner.playing):
        if not name.startswith(("admin:", "account_logout", "delete_account")):
            for send in (client.get, client.post):
                response = send(url, dict.fromkeys(FIELDS, nonsense), headers=headers)
                assert response.status_code < 500, url
                is_page = response.get("Content-Type", "").startswith("text/html")
                assert not is_page or "\N{PILE OF POO}<b>" not in response.text, url
