"""A player's one ranked attempt at a daily, from Start until it is won or expires."""

from datetime import date, timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils import timezone

from accounts.models import Player
from accounts.players import current_player
from core.jobs import Queue, job
from games.daily.dates import opens_at
from games.daily.deals import deal_of
from games.daily.streaks import recount_streak, refresh_streak
from games.daily.time_zones import Day, keep_zone
from games.models import DailyEntry, Game, Progress
from games.seen import rehearsals


def ranked_game(player: Player | None, day: date) -> Game | None:
    if player is None:
        return None
    return Game.objects.filter(player=player, kind=Game.Kind.DAILY, daily_date=day).first()


def was_rehearsed(game: Game, day: date, player: Player | None = None) -> bool:
    """Whether its player, or this other one, practised the daily after it had opened."""
    return rehearsals(game, player or game.player).filter(created_at__gte=opens_at(day)).exists()


@transaction.atomic
def start_daily(player: Player, today: Day) -> Game:
    """The player's one ranked game of today's daily, begun now unless it already was."""
    # Two tabs starting at once take turns here.
    Player.objects.select_for_update(no_key=True).get(id=player.id)
    game = ranked_game(player, today.date)
    if game is None:
        game = Game(player=player, kind=Game.Kind.DAILY, daily_date=today.date)
        game.clock = game.clock.running(timezone.now())
        game.store_opening(deal_of(today.date))
    keep_zone(player, today)
    _, is_new = DailyEntry.objects.get_or_create(
        player=player, date=today.date, defaults={"deadline": today.deadline}
    )
    if is_new:
        refresh_streak(player)  # The streak now lasts until this daily's deadline.
    return game


def record_daily_win(game: Game, day: date, progress: Progress) -> bool:
    """Add a win to the streak in the locked totals. Returns whether its leaderboard takes it."""
    DailyEntry.objects.filter(player=game.player, date=day).update(won=True)
    recount_streak(progress)
    return not game.unranked and not was_rehearsed(game, day)


def expire_if_due(game: Game) -> None:
    """Abandon a daily whose time has run out. The caller holds the game's lock."""
    if game.daily_date is None or not game.is_playing:
        return
    entry = DailyEntry.objects.filter(
        player=game.player_id, date=game.daily_date, deadline__lt=timezone.now()
    ).first()
    if entry is None:
        return
    if entry.won:  # by another game, which a merge brought
        game.end_unwon(Game.Status.SET_ASIDE, entry.deadline)
    else:
        game.end_unwon(Game.Status.ABANDONED, entry.deadline)
        refresh_streak(game.player)


def expire_dailies_of(player: Player) -> None:
    _expire(_overdue_dailies().filter(player=player))


@job(Queue.SLOW, every=timedelta(minutes=5))
def expire_all_dailies() -> None:
    _expire(_overdue_dailies())


def up_to_date_player(request: HttpRequest) -> Player | None:
    """The current player, after expiring any overdue daily that the job has not reached yet."""
    player = current_player(request)
    if player:
        expire_dailies_of(player)
    return player


def _overdue_dailies() -> QuerySet[Game]:
    overdue = DailyEntry.objects.filter(
        player=OuterRef("player"), date=OuterRef("daily_date"), deadline__lt=timezone.now()
    )
    return Game.objects.filter(Exists(overdue), kind=Game.Kind.DAILY, status=Game.Status.PLAYING)


def _expire(games: QuerySet[Game]) -> None:
    for game_id in list(games.values_list("pk", flat=True)):
        with transaction.atomic():
            # Whoever holds a game's lock expires it themselves.
            if game := Game.objects.select_for_update(skip_locked=True).filter(pk=game_id).first():
                expire_if_due(game)
