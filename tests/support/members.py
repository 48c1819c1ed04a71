"""Members, and wins to their name, for tests of accounts and leaderboards."""

from collections import Counter
from itertools import count

from django.utils import timezone

from accounts.addresses.ownership import set_address
from accounts.models import User
from accounts.players import player_of
from accounts.renaming import rename
from games.models import Result
from games.totals import changing_progress, recount_results
from leaderboards.models import Band, Standing

PASSWORD = "four free cells"
_numbers = count(1001)  # clear of the names that tests and the stored data choose


def member(name=None, email=None):
    number = next(_numbers)
    user = User.objects.create_user(email or f"member-{number}@example.com", PASSWORD)
    player = player_of(user)
    rename(player, name or f"Player {number}")
    return player


def confirmed_member(name=None, email=None):
    player = member(name, email)
    set_address(player.user, player.user.email, verified=True)
    return player


def signed_in_as(client):
    """The address of the account that a client is signed in to, or `None`."""
    return getattr(client.get("/accounts/").context["user"], "email", None)


def sign_up(client, name="Player 1", email="one@example.com", password=PASSWORD):
    form = {"display_name": name, "email": email, "password1": password}
    return client.post("/accounts/signup/", form, follow=True)


def sign_in(client, email, password=PASSWORD):
    return client.post("/accounts/login/", {"login": email, "password": password})


def record(player, score=800, deal=617, **figures):
    """Store a win with these figures, the way a real one is stored but without its game."""
    usual = {"seconds": 100, "moves": 60, "undos": 0, "hints": 0, "stars": 3}
    usual["won_at"] = timezone.now()
    usual["first_attempt"] = not player.results.filter(deal_number=deal).exists()
    with changing_progress(player, [deal]) as progress:
        result = Result.objects.create(
            player=player, deal_number=deal, score=score, **usual | figures
        )
        progress.won += 1
        recount_results(progress)
    return result


def shown(response):
    """The rank and name of each row on a board's page."""
    return [(row.rank, row.standing.player.public_name) for row in response.context["rows"]]


def assert_bands_count_the_standings():
    bands = {(band.board, band.points): band.players for band in Band.objects.all()}
    assert bands == dict(Counter(Standing.objects.values_list("board", "points")))
