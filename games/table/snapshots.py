"""A game as a device keeps it. static/js/device/copies.js describes the same fields."""

from datetime import timedelta

from django.urls import reverse
from django.utils import timezone

from core.languages.formats import date_as
from games.daily.secrecy import may_study
from games.deals import par_of
from games.engine.board_text import write_board
from games.models import Game
from games.packs import steps_of
from games.play.restarting import before_restart
from games.table.stretches import MOST_BOARDS, line_around, line_or_stretch


def snapshot_of(game: Game, *, with_line: bool = True, whole: bool = False) -> dict[str, object]:
    """The line costs a query, so the answer to a move leaves it out.

    Of a long line it has only a stretch, unless it must be `whole`.
    """
    day = game.daily_date
    reading = milliseconds_on_clock(game)
    snapshot: dict[str, object] = {
        "id": str(game.id),
        "isStored": game.is_stored,
        "kind": game.kind,
        "match": {"isLit": game.is_lit} if game.terms.is_match else None,
        # Only pages from earlier releases show these two. Later ones word them from the rest.
        "name": game.name,
        "day": date_as(day, "short_day") or None,
        "deal": game.deal_number,
        "link": link_to(game),
        "par": par_of(game.deal_number),
        "counts": game.counts,
        "version": game.version,
        "status": game.status,
        "board": game.board,
        "positionText": position_text(game),
        "moves": game.moves,
        "beforeRestart": _before_restart(game, whole),
        "undos": game.undos,
        "hints": game.hints,
        "isDark": game.in_the_dark,
        "isStarted": game.started_at is not None,
        "isPaused": game.is_paused,
        "counted": reading if game.terms.is_match else _in_milliseconds(game.clock.counted),
        "milliseconds": reading,
    }
    if not with_line:
        return snapshot
    if whole or game.moves + game.redoable < MOST_BOARDS:
        return snapshot | {"line": line_of(game)}
    return snapshot | line_around(game, game.moves)


def _before_restart(game: Game, whole: bool) -> dict[str, object] | None:
    if (before := before_restart(game)) is None:
        return None
    line, moves = before.boards, before.moves
    if whole:
        return {"line": line, "moves": moves}
    sent = line_or_stretch(game, len(line), moves, lambda start, stop: line[start:stop])
    return sent | {"moves": moves}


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
    return [board for (board,) in steps_of(game).values("board", on_line=True)]


def milliseconds_on_clock(game: Game) -> int:
    return _in_milliseconds(game.clock.reading(timezone.now()))


def _in_milliseconds(span: timedelta) -> int:
    return span // timedelta(milliseconds=1)
