import pytest

from core.backups import restore, write_backup
from leaderboards.models import League, Match, Membership, Rating, Seat, Shuffle
from tests.support.emptying import empty_the_database
from tests.support.matches import (
    attempt,
    challenge,
    client_of,
    finish,
    league_of,
    rated,
    start,
    stock,
)
from tests.support.members import member
from tests.support.positions import DEAL_4_WIN


def stored():
    matches = [
        row | {"fingerprint": bytes(row["fingerprint"])}
        for row in Match.objects.order_by("pk").values()
    ]
    others = (League, Membership, Seat, Rating)
    return [matches, *(list(model.objects.order_by("pk").values()) for model in others)]


@pytest.mark.both_ways
def test_leagues_matches_and_ratings_come_back_whole_and_are_played_on(transactional_db):
    ada, bo = member(), member()
    league_of(ada, bo)
    match = challenge(ada, bo, within=ada.memberships.get())
    attempt(match, ada, DEAL_4_WIN[:-3])
    start(match, bo)
    stock(number=5)
    finish(rated(ada))
    finish(rated(bo))
    stock()
    before, lines = stored(), []
    write_backup(lines.append)

    empty_the_database()
    restore(lines)
    assert stored() == before
    assert not Shuffle.objects.exists()
    assert client_of(bo).get("/solver/", {"board": match.board}).status_code == 403
    assert attempt(match, bo, DEAL_4_WIN).has_won
