"""Winning and losing stored games in tests."""

from datetime import timedelta
from functools import cache

from django.utils import timezone

from games.daily.attempts import start_daily
from games.daily.time_zones import Day, DayRule, rule_of
from games.engine import solver
from games.engine.deals import deal
from games.models import Game
from games.play import game_in_progress, start_game
from games.progress.records import record_start
from tests.support.playing import make_moves


@cache
def winning_line(number):
    return solver.solve(deal(number)).line


def play_to_win(game):
    return make_moves(game, winning_line(game.deal_number)[game.moves :])


def begin(player, number):
    """An ordinary game after its first move, at the cost of any game in progress."""
    previous = game_in_progress(player)
    return make_moves(
        start_game(player, number, abandon=previous and previous.id), [first_move(number)]
    )


def first_move(number):
    return f"{deal(number).columns[0][-1]}>a"


def begin_daily(player, zone="UTC"):
    rule = rule_of(player) or DayRule(zone)
    return start_daily(player, Day(rule.today(timezone.now()), rule, rule.zone, is_guessed=False))


def declare_won(game, *, moves=90, undos=0, hints=0, seconds=100, light=True):
    """Record a win without its moves, for tests of what follows from many wins."""
    now = timezone.now()
    if game.started_at is None:
        game.started_at = now
        record_start(game)
    game.status, game.ended_at = Game.Status.WON, now
    game.moves, game.undos, game.hints = moves, undos, hints
    game.clock_counted, game.clock_heard_at = timedelta(seconds=seconds), None
    game.light_was_on, game.light_was_off = light, not light
    game.save()
    game.announce_end()
    return Game.objects.get(pk=game.pk)


def win_deal(player, number, **figures):
    previous = game_in_progress(player)
    if previous and previous.deal_number == number:
        return declare_won(previous, **figures)
    return declare_won(start_game(player, number, abandon=previous and previous.id), **figures)


def win_daily(player, zone="UTC", **figures):
    return declare_won(begin_daily(player, zone), **figures)
