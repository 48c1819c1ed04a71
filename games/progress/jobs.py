"""Completing a win's result with the parts that need the solver."""

from copy import copy
from datetime import timedelta
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from core.jobs import Queue, enqueue, job
from core.jobs.turns import TURN_SECONDS, turn_timer
from games.deals import ensure_par, record_line
from games.engine.verdicts import Polish, Verdict
from games.light import settle_game, settle_position
from games.models import Game, Result
from games.packs import steps_of
from games.progress.milestones import firsts_between
from games.totals import changing_progress, recount_results

ASK_AGAIN_AFTER = timedelta(minutes=1)
ASK_AGAIN_AT_MOST = 50
_NOT_GREEN = ("", Verdict.LOST, Verdict.UNKNOWN)


@job(Queue.SLOW)
def complete_result(game_id: str) -> None:
    """Add to a win its par, the deal's shortest line, its missing verdicts and Steady light."""
    game = Game.objects.filter(pk=game_id, result__awaits_solver=True).first()
    if game is None or game.deal_number is None:
        return
    par = ensure_par(game.deal_number)
    best = settle_position(game.opening, auto_play=True, polish=Polish.BEST)
    if best.line and best.auto_play:
        record_line(game.deal_number, best.line)
    # For Steady light, and for the squares that Share sends.
    if game.light_was_on and not settle_game(game, turn_timer(TURN_SECONDS)):
        enqueue(complete_result, game_id)
        return
    _store_findings(game.pk, par, steady_light=_kept_a_steady_light(game))


def _kept_a_steady_light(game: Game) -> bool:
    return game.lit_throughout and not steps_of(game).all(slice(1), verdict__in=_NOT_GREEN)


@transaction.atomic
def _store_findings(game_id: UUID, par: int | None, *, steady_light: bool) -> None:
    # The game's lock keeps a merge from changing whose it is meanwhile.
    game = Game.objects.select_for_update(no_key=True).filter(pk=game_id).first()
    result = Result.objects.filter(game=game_id, awaits_solver=True).first()
    if game is None or result is None:
        return
    with changing_progress(game.player, [result.deal_number]) as progress:
        before = copy(progress)
        result.score = game.tally(par).score
        result.steady_light = steady_light
        result.awaits_solver = False
        result.save(update_fields=["score", "steady_light", "awaits_solver"])
        recount_results(progress)
        result.firsts += firsts_between(before, progress)
        result.save(update_fields=["firsts"])


@job(Queue.SLOW, every=ASK_AGAIN_AFTER)
def complete_overdue_results() -> None:
    """Ask again for the wins whose job was lost, as when no worker could be reached."""
    overdue = Result.objects.filter(awaits_solver=True, won_at__lt=timezone.now() - ASK_AGAIN_AFTER)
    for game_id in overdue.order_by("-won_at").values_list("game", flat=True)[:ASK_AGAIN_AT_MOST]:
        enqueue(complete_result, str(game_id))
