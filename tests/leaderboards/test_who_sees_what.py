"""Walks every route of leagues and matches, and every door to a game, as those who may not see."""

from itertools import product

import pytest
from django.urls import reverse

from games.engine import deal
from games.learning.jobs import ask_for_review
from games.models import Game
from games.play import start_game
from leaderboards import urls
from leaderboards.leagues.members import remove_member
from leaderboards.matches.attempts import resign
from leaderboards.matches.challenges import close_match
from leaderboards.models import League, Match, Membership, Seat
from tests.config.test_routes import routes
from tests.support.matches import attempt, challenge, client_of, league_of, start
from tests.support.members import member
from tests.support.playing import make_moves, new_player
from tests.support.positions import DEAL_4_WIN
from tests.support.studied_games import leave

pytestmark = pytest.mark.django_db

NAMES = ["Winifred", "Ophelia", "Secret society"]
CARDS = [str(deal(4)), str(deal(4)).split(" | ")[1], "data-card="]
DOORS = ["review", "review_show", "review_progress", "review_shortest", "review_line"]
DOORS += ["position_text", "moves_text", "game_text"]


class World:
    """A league's challenge that Winifred has won, Ophelia is playing, and one has yet to start."""

    def __init__(self, run_jobs):
        self.winner, self.opponent = member("Winifred"), member("Ophelia")
        self.unstarted, self.removed = new_player(), member()
        players = [self.winner, self.opponent, self.unstarted, self.removed]
        self.league = league_of(*players, name="Secret society")
        self.match = challenge(*players, within=self.winner.memberships.get())
        remove_member(self.winner, self.league.pk, 4)
        self.won = attempt(self.match, self.winner, DEAL_4_WIN).game
        self.playing = make_moves(start(self.match, self.opponent), DEAL_4_WIN[:2])
        ask_for_review(self.won)
        run_jobs()

    def urls(self, named, game):
        values = {"league_id": self.league.pk, "match_id": self.match.pk, "game_id": game.id}
        values |= {"number": 1, "step_id": game.steps.first().id}
        for name, arguments in named:
            token = {"token": self.match.token if "match" in name else self.league.token}
            if set(arguments) <= {*values, "token"}:
                yield (
                    name,
                    reverse(name, kwargs={each: (values | token)[each] for each in arguments}),
                )

    def stored(self):
        return [
            list(model.objects.order_by("pk").values())
            for model in (League, Membership, Match, Seat, Game)
        ]


@pytest.fixture
def world(run_jobs):
    return World(run_jobs)


def found_in(response, secrets):
    return [secret for secret in secrets if secret in response.text]


def door_statuses(world, player):
    client = client_of(player)
    doors = dict(world.urls([each for each in routes() if each[0] in DOORS], world.won))
    assert len(doors) == len(DOORS)
    replies = [client.post(doors.pop("review_show")), *map(client.get, doors.values())]
    board = {"board": str(deal(4))}
    replies += [client.get("/solver/", board)]
    replies += [client.post(f"/solver/{path}", board) for path in ("", "lay-out/", "play/")]
    replies += [client.post("/solver/", {"board": f"{deal(4)}\n57 57"})]
    return {reply.status_code for reply in replies}


@pytest.mark.parametrize("role", ["stranger", "outsider", "removed member"])
def test_those_outside_see_no_member_card_or_move_and_change_nothing(world, role):
    player = {"stranger": None, "outsider": member(), "removed member": world.removed}[role]
    client, before, walked = client_of(player), world.stored(), set()
    for game, method in product([world.won, world.playing], ["get", "post"]):
        for name, url in world.urls(routes(urls.urlpatterns), game):
            if name == "join_league" and role != "removed member":
                continue  # The link is an invitation, to anyone who has it.
            response = getattr(client, method)(url, {"nickname": "Intruder", "reason": "private"})
            walked.add(name)
            is_public_board = name.endswith("leaderboard") or name == "leaderboards"
            assert found_in(response, CARDS if is_public_board else NAMES + CARDS) == [], url
            if any(str(each.pk) in url for each in (world.league, world.match, game)):
                assert response.status_code in (404, 405), url
    assert len(walked) > 35
    assert world.stored() == before
    assert door_statuses(world, player) == {403}


def test_a_leagues_link_shows_its_name_and_none_of_its_members(world):
    page = client_of(None).get(f"/join/league/{world.league.token}/")
    assert found_in(page, NAMES + CARDS) == ["Secret society"]


@pytest.mark.parametrize("role", ["opponent", "unstarted"])
def test_until_their_attempt_is_over_a_player_sees_no_move_and_no_result(world, role):
    player = getattr(world, role)
    client = client_of(player)
    secrets = [str(world.won.id), "<polyline", "All cards home", world.won.step.board]
    for name, url in world.urls(routes(urls.urlpatterns), world.won):
        response = client.post(url) if name == "match_poll" else client.get(url)
        assert found_in(response, [] if str(world.won.id) in url else secrets + CARDS) == [], url
        assert response.status_code == 404 or str(world.won.id) not in url
    for path in ("", "rivals/", "place/"):
        assert found_in(client.get(f"/games/{world.playing.id}/{path}"), secrets) == []
    assert door_statuses(world, player) == {403}
    assert client.get(f"/games/{world.playing.id}/position.txt").status_code in (403, 404)


def test_the_doors_open_to_a_player_with_their_attempt_and_to_others_with_the_match(world):
    assert client_of(world.winner).get(f"/review/{world.playing.id}/").status_code == 404
    copy = leave(start_game(world.winner, deal(4)))
    assert client_of(world.opponent).get(f"/review/{copy.id}/").status_code == 403

    resign(world.opponent, world.playing.id)
    assert door_statuses(world, world.opponent) == {200, 302}
    assert door_statuses(world, None) == {403}
    close_match(world.winner, world.match.pk)
    assert door_statuses(world, None) == {200, 302}
    assert client_of(None).get(f"/matches/{world.match.pk}/").status_code == 404
