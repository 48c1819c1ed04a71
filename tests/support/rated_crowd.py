"""Simulated members of known strength, who go through the real pairing and rating."""

from datetime import timedelta
from math import exp
from random import Random
from statistics import correlation

import time_machine
from django.db import transaction
from django.utils import timezone

from accounts.models import Player, User
from games.engine import deal
from games.models import Game
from games.models.kinds import MATCH_TIME
from leaderboards.matches.ending import settle
from leaderboards.matches.pairing import start_rated
from leaderboards.models import Rating, Shuffle

TYPICAL_SECONDS = 240
# Standard deviations of the logarithm of a win's time.
BETWEEN_PLAYERS, BETWEEN_DEALS = 0.35, 0.3
BETWEEN_ROUNDS = timedelta(hours=8)


def members(count, prefix):
    users = User.objects.bulk_create(
        User(email=f"{prefix}-{n}@made-up.invalid") for n in range(count)
    )
    return Player.objects.bulk_create(
        Player(user=user, display_name=f"{prefix} {n}", name_key=f"{prefix} {n}")
        for n, user in enumerate(users)
    )


def seconds_to_win(strength, hardness, luck, random):
    """`None` if they get stuck, as the average player does in about one game in five."""
    if random.random() < 1 / (1 + exp(1.5 + strength)):
        return None
    seconds = TYPICAL_SECONDS * exp(random.gauss(hardness - BETWEEN_PLAYERS * strength, luck))
    return seconds if seconds < MATCH_TIME.total_seconds() else None


def simulate(players, games, *, luck, seed):
    """Each round, everyone plays once in a random order. Returns each strength and rating."""
    random, hardness = Random(seed), {}
    strengths = {player: random.gauss(0, 1) for player in members(players, f"sim{luck}")}
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(games):
            short = players - Shuffle.objects.count()
            Shuffle.objects.bulk_create(
                Shuffle(board=str(deal(4)), difficulty="medium") for _ in range(short)
            )
            for player in random.sample(list(strengths), players):
                seat = start_rated(player)
                cards = hardness.setdefault(seat.match_id, random.gauss(0, BETWEEN_DEALS))
                _end(seat, seconds_to_win(strengths[player], cards, luck, random))
                clock.shift(BETWEEN_ROUNDS / players)
    ratings = Rating.objects.in_bulk([player.pk for player in strengths])
    return [(strength, ratings.get(player.pk, Rating())) for player, strength in strengths.items()]


def rank_correlation(pairs):
    """Spearman's, between strength and the rating as it is shown."""

    def ranks(values):
        in_order = sorted(values)
        return [in_order.index(value) + (in_order.count(value) - 1) / 2 for value in values]

    return correlation(
        ranks([strength for strength, _ in pairs]), ranks([rating.points for _, rating in pairs])
    )


def _end(seat, seconds):
    """The outcome is declared, with no moves."""
    game = seat.game
    with transaction.atomic():
        game.status = Game.Status.WON if seconds else Game.Status.SET_ASIDE
        game.ended_at, game.clock_heard_at = timezone.now(), None
        game.clock_counted = timedelta(seconds=seconds or 0)
        game.save_progress()
        game.announce_end()
    if transaction.get_connection().in_atomic_block:  # A test's transaction never commits.
        settle(seat.match_id)
