"""Made-up players and their wins, for benchmarks and for looking at the pages."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime, timedelta
from random import Random

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player, User
from accounts.name_rules import name_key
from games.daily.dates import DAY, FIRST_DAILY, GRACE, midnight
from games.daily.deals import deal_of
from games.engine.deals import DEAL_TABLE
from games.engine.scoring import Tally
from games.models import DailyEntry, Progress, Result
from games.totals import week_of
from leaderboards.bulk import add_standings, insert_all, recount_bands

# No real address ends in `.invalid`.
DOMAIN = "made-up.invalid"
LONGEST_STREAK = 60
_PLAYERS_AT_ONCE = 500
_TYPICAL_PAR = 50


def made_up_players() -> QuerySet[Player]:
    return Player.objects.filter(user__email__endswith=f"@{DOMAIN}")


def has_real_players() -> bool:
    return Player.objects.count() > made_up_players().count()


def make_up(players: int, wins: int, seed: int = 0) -> Iterator[int]:
    """Add players with so many wins in all, at least one each. Yields each batch's size.

    Everyone wins today's daily and then deal 1, so that those leaderboards are as long as can be.
    """
    first = (Player.objects.order_by("pk").values_list("pk", flat=True).last() or 0) + 1
    random = Random(f"{seed} {first}")
    shares = _share_out(wins, players, random)
    now = timezone.now()
    days = [now.date() - DAY * ago for ago in range(LONGEST_STREAK)]
    dailies = [(day, deal_of(day)) for day in days if day >= FIRST_DAILY]
    try:
        for start in range(0, players, _PLAYERS_AT_ONCE):
            batch = shares[start : start + _PLAYERS_AT_ONCE]
            with transaction.atomic():
                members = _add_members(range(first + start, first + start + len(batch)))
                histories = [
                    _history(member, count, dailies, random, now)
                    for member, count in zip(members, batch, strict=True)
                ]
                _store(histories, now)
                add_standings(Player.objects.filter(pk__in=[member.pk for member in members]))
            yield len(batch)
    finally:
        with transaction.atomic():
            recount_bands()


def _share_out(wins: int, players: int, random: Random) -> list[int]:
    """Most players win a few games, and a few win many."""
    shares = [min(2, wins // players)] * players
    keenness = [random.lognormvariate(0, 1) for _ in shares]
    for index in random.choices(range(players), keenness, k=wins - sum(shares)):
        shares[index] += 1
    return shares


def _add_members(numbers: Sequence[int]) -> list[Player]:
    users = User.objects.bulk_create(
        User(email=f"player-{number}@{DOMAIN}", password=UNUSABLE_PASSWORD_PREFIX)
        for number in numbers
    )
    insert_all([EmailAddress(user=u, email=u.email, verified=True, primary=True) for u in users])
    return Player.objects.bulk_create(
        Player(user=user, display_name=f"Player {number}", name_key=name_key(f"Player {number}"))
        for user, number in zip(users, numbers, strict=True)
    )


def _history(
    player: Player, wins: int, dailies: Sequence[tuple[date, int]], random: Random, now: datetime
) -> list[Result]:
    streak = dailies[: 1 + random.randrange(max(1, wins // 2))]
    games: list[tuple[date | None, int]] = [*streak, (None, 1)]
    while len(games) < wins:
        games.append((None, random.randint(1, random.choice([len(DEAL_TABLE), 32_000]))))

    results = []
    for day, number in games[:wins]:
        earliest = midnight(day, UTC) if day else now - timedelta(days=30)
        latest = min(now, earliest + DAY) if day else now
        result = _win(player, number, random, earliest + (latest - earliest) * random.random())
        result.daily_date = day
        results.append(result)
    seen = set()
    for result in sorted(results, key=lambda result: result.won_at):
        result.first_attempt = result.deal_number not in seen
        seen.add(result.deal_number)
    return results


def _win(player: Player, number: int, random: Random, won_at: datetime) -> Result:
    hints = random.choice([0, 0, 0, 1, 3])
    tally = Tally(
        moves=38 + int(random.lognormvariate(3.4, 0.5)),
        undos=random.choice([0, 0, 1, 4, 12]),
        hints=hints,
        seconds=45 + int(random.lognormvariate(5.4, 0.7)),
        won=True,
        par=_TYPICAL_PAR,
        in_the_dark=not hints and random.random() < 0.15,
    )
    figures = ["score", "seconds", "moves", "undos", "hints", "stars", "in_the_dark"]
    return Result(
        player_id=player.pk,
        deal_number=number,
        won_at=won_at,
        **{figure: getattr(tally, figure) for figure in figures},
    )


def _store(histories: Sequence[Sequence[Result]], now: datetime) -> None:
    results = [result for history in histories for result in history]
    insert_all(results)
    insert_all([_totals(history, now) for history in histories])
    insert_all(
        [
            DailyEntry(
                player_id=result.player_id,
                date=result.daily_date,
                deadline=midnight(result.daily_date + DAY, UTC) + GRACE,
                won=True,
            )
            for result in results
            if result.daily_date
        ]
    )


def _totals(history: Sequence[Result], now: datetime) -> Progress:
    """The totals that real wins would give, without their queries for each player."""
    best_stars = {r.deal_number: r.stars for r in sorted(history, key=lambda r: r.stars)}
    streak = sum(result.daily_date is not None for result in history)
    week = week_of(now)
    return Progress(
        player_id=history[0].player_id,
        played=len(history),
        won=len(history),
        win_streak=len(history),
        longest_win_streak=len(history),
        stars=sum(best_stars.values()),
        table_solved=sum(number in DEAL_TABLE for number in best_stars),
        deals_won=len(best_stars),
        best_seconds=min(result.seconds for result in history),
        fewest_moves=min(result.moves for result in history),
        dark_wins=sum(result.in_the_dark for result in history),
        last_won_at=max(result.won_at for result in history),
        week=week,
        week_deals_won=len({r.deal_number for r in history if week_of(r.won_at) == week}),
        daily_streak=streak,
        daily_streak_until=midnight(now.date() + DAY * 2, UTC),
        longest_daily_streak=streak,
    )
