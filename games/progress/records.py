"""Keeping a player's results and totals, inside the transaction in which a game starts or ends."""

from copy import copy
from typing import Any

from django.dispatch import receiver
from django.utils import timezone

from core.jobs import enqueue_on_commit
from games.daily.attempts import expire_dailies_of, record_daily_win
from games.deals import par_of
from games.models import Game, Result
from games.models.game import game_ended
from games.progress.jobs import complete_result
from games.progress.milestones import firsts_between
from games.seen import how_seen, rehearsals
from games.totals import announcing_once, changing_progress, recount_results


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


@receiver(game_ended)
def record_end(game: Game, **_: Any) -> None:
    if not game.counts or game.deal_number is None:
        return
    if game.is_won:
        _record_win(game, game.deal_number)
    elif game.status == Game.Status.ABANDONED and game.started_at:  # else it was never played
        with changing_progress(game.player, deal_numbers=[]) as progress:
            progress.abandoned += 1
            progress.win_streak = 0


@announcing_once()
def _record_win(game: Game, number: int) -> None:
    # A daily that ran out before this win must end the win streak before it, too.
    expire_dailies_of(game.player)
    with changing_progress(game.player, [number]) as progress:
        if Result.objects.filter(game=game).exists():
            return
        before = copy(progress)
        result = _result_of(game, number)
        # A daily's win is in time, or the winning move would have found it expired.
        if game.daily_date and record_daily_win(game, game.daily_date, progress):
            result.daily_date = None if result.seen else game.daily_date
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
    seen = how_seen(game)
    return Result(
        player=game.player,
        game=game,
        deal_number=number,
        first_attempt=not seen and not rehearsals(game, game.player).exists(),
        seen=seen,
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
