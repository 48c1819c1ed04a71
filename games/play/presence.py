"""What a browser may say about the clock."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from core.db import rows
from games.models import Game
from games.play.access import game_for

# The page starts its clock before the server hears of the first move, so it runs a little ahead.
LEEWAY = timedelta(minutes=1)
# A page knows the server's time only to the second, from its last reply.
LONGEST_JOURNEY = timedelta(seconds=2)
TOO_MUCH_TIME = "This device reported more time than has passed since the game began."


class Signal(StrEnum):
    """`AWAY` is one window's hidden tab or open dialog. `PAUSE` stops the game in all of them."""

    PAUSE = "pause"
    AWAY = "away"
    RESUME = "resume"
    HERE = "here"


@dataclass(frozen=True, slots=True)
class Report:
    """`after_silence` says that the server has missed some of what the page did.

    Pages from before offline play give no `reading`.
    """

    signal: Signal
    reading: timedelta | None = None
    after_silence: bool = False
    sent_at: datetime | None = None

    @property
    def ends_a_silence(self) -> bool:
        """True if the page says so, or if the request was delayed, which the page cannot know."""
        was_held_up = self.sent_at is not None and timezone.now() - self.sent_at > LONGEST_JOURNEY
        return self.after_silence or was_held_up


@transaction.atomic
def hear(player: Player | None, game_id: UUID, report: Report) -> tuple[Game, str]:
    """The game, and why the report's time was refused if it was."""
    game = game_for(player, game_id, lock=True)
    if not game.is_timed:
        return game, ""
    doubt = TOO_MUCH_TIME if report.reading and is_beyond_belief(game, report.reading) else ""
    if doubt:
        game.unranked = game.unranked or Game.Unranked.DOUBTFUL
    take_report(game, report)
    rows.save(game, "clock_counted", "clock_heard_at", "is_paused", "unranked")
    return game, doubt


def take_report(game: Game, report: Report) -> None:
    """Set a locked game's clock. The caller saves the game."""
    if not game.terms.may_pause:
        report = replace(report, signal=Signal.HERE)
    if game.is_paused and report.signal != Signal.RESUME and not report.after_silence:
        return  # From a window that has yet to learn of the pause.
    if report.reading is not None:
        # A page says nothing while it is away, so that is a silence too.
        after_silence = report.ends_a_silence or report.signal == Signal.RESUME
        take_reading(game, report.reading, after_silence=after_silence)
    elif report.signal == Signal.HERE and not game.clock.is_running:
        return  # From a page with no reading, whose "here" can arrive after its "pause".
    if report.signal in (Signal.PAUSE, Signal.RESUME):
        game.is_paused = report.signal == Signal.PAUSE
    now = timezone.now()
    stops = game.is_paused or report.signal == Signal.AWAY
    game.clock = game.clock.paused(now) if stops else game.clock.running(now)


def take_reading(game: Game, reading: timedelta, *, after_silence: bool) -> None:
    if game.terms.is_match:
        return
    believed = min(reading, _time_since_start(game))
    game.clock = game.clock.reported(believed, timezone.now(), after_silence=after_silence)


def is_beyond_belief(game: Game, reading: timedelta) -> bool:
    return not game.terms.is_match and reading > _time_since_start(game) + LEEWAY


def _time_since_start(game: Game) -> timedelta:
    # A daily's clock starts before its first move, and a game begun offline before it is stored.
    now, start = timezone.now(), min(game.created_at, game.started_at or game.created_at)
    # Time that was counted has passed, even if the server's clock has stepped back since.
    unheard = max(now - (game.clock_heard_at or now), timedelta())
    return max(now - start, game.clock_counted + unheard)
