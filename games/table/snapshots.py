"""A game as a device keeps it. static/js/device/copies.js describes the same fields."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.dateformat import format as format_date

from games.daily.secrecy import may_study
from games.deals import par_of
from games.engine.board_text import write_board
from games.models import Game
from games.play.restarting import before_restart


def snapshot_of(game: Game, *, with_line: bool = True) -> dict[str, object]:
    """The line costs a query and grows with the game, so the answer to a move leaves it out."""
    day, before = game.daily_date, before_restart(game)
    reading = milliseconds_on_clock(game)
    snapshot: dict[str, object] = {
        "id": str(game.id),
        "isStored": game.is_stored,
        "kind": game.kind,
        "match": {"isLit": game.is_lit} if game.terms.is_match else None,
        "name": game.name,
        "day": format_date(day, "j M") if day else None,
        "deal": game.deal_number,
        "link": link_to(game),
        "par": par_of(game.deal_number),
        "counts": game.counts,
        "version": game.version,
        "status": game.status,
        "board": game.board,
        "positionText": position_text(game),
        "moves": game.moves,
        "beforeRestart": before and {"line": before.boards, "moves": before.moves},
        "undos": game.undos,
        "hints": game.hints,
        "isDark": game.in_the_dark,
        "isStarted": game.started_at is not None,
        "isPaused": game.is_paused,
        "counted": reading if game.terms.is_match else _in_milliseconds(game.clock.counted),
        "milliseconds": reading,
    }
    return snapshot | {"line": line_of(game)} if with_line else snapshot


def link_to(game: Game) -> str:
    """Where somebody else can play the same cards."""
    if game.daily_date:
        return reverse("daily_on", args=[game.daily_date.isoformat()])
    return reverse("deal", args=[game.deal_number]) if game.deal_number else ""


def position_text(game: Game) -> str:
    """Empty while the cards must not be handed to a solver."""
    if game.is_playing:
        is_secret = game.terms.is_secret
    else:
        is_secret = not game.is_won and not may_study(game, game.player)
    return "" if is_secret else write_board(game.position)


def line_of(game: Game) -> list[str]:
    """The boards that the player has been through, and those that Redo leads to."""
    if not game.is_stored:
        return [game.board]
    steps = game.steps.filter(on_line=True).order_by("depth")
    return list(steps.values_list("board", flat=True))


def milliseconds_on_clock(game: Game) -> int:
    return _in_milliseconds(game.clock.reading(timezone.now()))


def _in_milliseconds(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)
