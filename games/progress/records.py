"""What `games.play` calls, inside its transaction, as a game starts and ends."""

from copy import copy

from django.utils import timezone

from core.jobs import enqueue_on_commit
from games.daily.secrecy import was_rehearsed
from games.deals import par_of
from games.models import DailyEntry, Game, Result
from games.progress.expiry import expire_dailies_of, record_abandon
from games.progress.jobs import complete_result
from games.progress.milestones import firsts_between
from games.progress.streaks import recount_streak
from games.progress.totals import announcing_once, changing_progress, recount_results

__all__ = ["record_abandon", "record_start", "record_win", "withdraw_abandon"]


def record_start(game: Game) -> None:
    """Count a game as played, at its first move."""
    if game.counts:
        with changing_progress(game.player, deal_numbers=[]) as progress:
            progress.played += 1


def withdraw_abandon(game: Game) -> None:
    """An abandoned game turns out to have been played on, offline. The win streak stays ended."""
    game.status = Game.Status.SET_ASIDE
    game.save()
    if game.counts and game.started_at:
        with changing_progress(game.player, deal_numbers=[]) as progress:
            progress.abandoned -= 1


@announcing_once()
def record_win(game: Game) -> None:
    if not game.counts or game.deal_number is None:
        return
    # A daily that ran out before this win must end the win streak before it, too.
    expire_dailies_of(game.player)
    with changing_progress(game.player, [game.deal_number]) as progress:
        if Result.objects.filter(game=game).exists():
            return
        before = copy(progress)
        result = _result_of(game, game.deal_number)
        if game.daily_date:  # In time: the winning move would have found it expired.
            DailyEntry.objects.filter(player=game.player, date=game.daily_date).update(won=True)
            recount_streak(progress)
            if not game.unranked and not was_rehearsed(game, game.daily_date):
                result.daily_date = game.daily_date
        result.save()

        progress.won += 1
        progress.win_streak += 1
        progress.longest_win_streak = max(progress.longest_win_streak, progress.win_streak)
        recount_results(progress)
        result.firsts = firsts_between(before, progress)
        result.save(update_fields=["firsts"])
    enqueue_on_commit(complete_result, str(game.pk))


def _result_of(game: Game, number: int) -> Result:
    tally = game.tally(par_of(number))
    earlier = Game.objects.filter(
        player=game.player, deal_number=number, created_at__lte=game.created_at
    ).exclude(pk=game.pk)
    if game.origin:
        earlier = earlier.exclude(pk__in=game.other_branches())
    return Result(
        player=game.player,
        game=game,
        deal_number=number,
        first_attempt=not earlier.exists(),
        score=tally.score,
        seconds=tally.seconds,
        moves=tally.moves,
        undos=tally.undos,
        hints=tally.hints,
        stars=tally.stars,
        in_the_dark=tally.in_the_dark,
        # With nothing undone, every position reached led to this win.
        steady_light=game.lit_throughout and not game.undos,
        awaits_solver=True,
        unranked=bool(game.unranked),
        won_at=game.ended_at or timezone.now(),
    )
