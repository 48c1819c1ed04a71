import statistics
import time
from collections.abc import Callable
from functools import partial
from random import Random

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import Player
from games.engine import deal
from games.engine.deals import shuffled
from games.engine.likeness import fingerprint
from leaderboards.leagues.members import create_league, join_league
from leaderboards.made_up import made_up_players
from leaderboards.matches.access import keep_cards_secret
from leaderboards.matches.pairing import start_rated
from leaderboards.models import Match, Seat
from tests.support.rated_crowd import members, rank_correlation, seconds_to_win, simulate

REPEATS = 40
PLAYERS, GAMES = 500, 30


def prepare() -> None:
    settings.JOB_BACKEND = "tests.support.held_jobs.HeldJobs"  # No worker shares the cores.
    call_command("migrate", verbosity=0)


def ratings(luck: float, seed: int) -> None:
    pairs = simulate(PLAYERS, GAMES, luck=luck, seed=seed)
    rated = [rating.games for _, rating in pairs]
    print(f"Luck {luck}: the stronger by one deviation wins {_edge(luck):.0%} of decided games.")
    print(f"Games rated: {statistics.mean(rated):.1f} each, and at least {min(rated)}.")
    print(f"Rank correlation: {rank_correlation(pairs):.3f}")


def _edge(luck: float) -> float:
    random = Random(0)
    games = [
        [seconds_to_win(strength, 0, luck, random) or 1e9 for strength in (0.5, -0.5)]
        for _ in range(100_000)
    ]
    return statistics.mean(stronger < weaker for stronger, weaker in games if stronger != weaker)


def times() -> None:
    call_command("make_up_players", players=2_000, wins=40_000, verbosity=0)
    everyone = list(made_up_players().select_related("user"))
    print("| What | Size | Queries | Time |\n|---|--:|--:|--:|")
    for size in (2, 20, 200):
        _print("A league's page", size, _league_page(everyone[:size]))
    newcomer, random = members(1, "newcomer")[0], Random(0)
    for size in (100, 10_000):
        _add_waiting_games(size - Match.objects.count(), everyone, random)
        _print("Pairing and Start", size, partial(_pair_and_roll_back, newcomer))
        _print(
            "Checking a board for the solver",
            size,
            lambda: keep_cards_secret(shuffled(random.randrange(2**21, 2**31)), None),
        )


def _league_page(players: list[Player]) -> Callable[[], None]:
    league = create_league(players[0], "League", "", timezone.now().date())
    for player in players[1:]:
        join_league(player, league.token, "")
    client = Client(headers={"host": "localhost"})
    client.force_login(players[0].user)

    def view() -> None:
        assert client.get(f"/leagues/{league.pk}/").text.count('data-state="won"') == len(players)

    return view


def _add_waiting_games(count: int, players: list[Player], random: Random) -> None:
    boards = (deal(random.randint(2, 1_000_000)) for _ in range(count))
    matches = Match.objects.bulk_create(
        (
            Match(
                board=str(board),
                fingerprint=fingerprint(board),
                is_rated=True,
                waiting_mu=random.gauss(25, 6),
            )
            for board in boards
        ),
        batch_size=1_000,
    )
    Seat.objects.bulk_create(
        (
            Seat(match=match, player=random.choice(players), number=1, outcome="won")
            for match in matches
        ),
        batch_size=1_000,
    )


def _pair_and_roll_back(player: Player) -> None:
    with transaction.atomic():
        assert start_rated(player).number == 2
        transaction.set_rollback(True)


def _print(what: str, size: int, work: Callable[[], object]) -> None:
    with connection.cursor() as cursor:
        cursor.execute("VACUUM ANALYZE")  # As autovacuum would have, on a server that grew slowly.
    work()
    with CaptureQueriesContext(connection) as captured:
        work()
    queries, seconds = len(captured), []
    for _ in range(REPEATS):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    print(f"| {what} | {size:,} | {queries} | {1000 * statistics.median(seconds):.1f} ms |")
