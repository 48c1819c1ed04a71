"""A game, its log, and the positions that it reached."""

from __future__ import annotations

import uuid
from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Protocol, TypeAlias, TypeVar

from django.db import models
from django.db.models import Max, Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext, override, pgettext, pgettext_lazy

from accounts.models import Player
from core.db import rows
from core.languages.formats import date_as
from games.engine.clock import LONGEST_SILENCE, Clock
from games.engine.deals import UNWINNABLE_DEALS, deal
from games.engine.position import Position
from games.engine.scoring import Tally
from games.models import kinds
from games.models.verdict import BOARD_LENGTH, Assessed

# Sent with `game`, locked and saved, inside the transaction in which it was won or left. A game
# that was set aside can be taken up again, and so end again.
game_ended = Signal()

# The least by which two stored times can differ.
INSTANT = timedelta(microseconds=1)

_CHANGED_BY_PLAY = (
    *("status", "started_at", "ended_at", "version", "event_count", "board", "moves", "redoable"),
    *("undos", "hints", "hint", "hint_pressed", "light_was_on", "light_was_off"),
    *("clock_counted", "clock_heard_at", "is_paused", "unranked"),
)


class Game(models.Model):
    """An opening board and a log of events. The fields from `version` on are the log's snapshot."""

    Kind: TypeAlias = kinds.Kind

    class Status(models.TextChoices):
        PLAYING = "playing", pgettext_lazy("state of a game", "Playing")
        WON = "won", pgettext_lazy("state of a game", "Won")
        ABANDONED = "abandoned", pgettext_lazy("state of a game", "Abandoned")
        # Left in a way that does not count against the player.
        SET_ASIDE = "set_aside", pgettext_lazy("state of a game", "Set aside")

    class Hint(models.TextChoices):
        """The answer to Hint on the current board."""

        WAITING = "waiting"
        MOVE = "move"
        SWITCH_AUTO_PLAY = "switch_auto_play"
        LOST = "lost"
        NO_LINE = "no_line"

    class Unranked(models.TextChoices):
        """Why a win would be on no game's leaderboard, and set no best time."""

        BEGUN_OFFLINE = "begun_offline"
        LATE_DAILY = "late_daily"
        ALREADY_LEFT = "already_left"
        DOUBTFUL = "doubtful"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    player = models.ForeignKey(Player, models.CASCADE, related_name="games", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind, default=Kind.ORDINARY)
    deal_number = models.PositiveIntegerField(null=True, blank=True)
    daily_date = models.DateField(null=True, blank=True)
    opening_board = models.CharField(max_length=BOARD_LENGTH)
    status = models.CharField(max_length=9, choices=Status, default=Status.PLAYING)
    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True, help_text="The first move.")
    ended_at = models.DateTimeField(null=True, blank=True)
    unranked = models.CharField(max_length=13, choices=Unranked, blank=True)
    origin = models.UUIDField(null=True, blank=True, help_text="The game that this branched from.")
    awaits_choice = models.BooleanField(default=False, help_text="Played offline, and set aside.")
    is_packed = models.BooleanField(default=False, help_text="Its steps and events are in a pack.")

    version = models.PositiveIntegerField(default=0, help_text="Rises whenever the board changes.")
    event_count = models.PositiveIntegerField(default=0)
    board = models.CharField(max_length=BOARD_LENGTH)
    moves = models.PositiveIntegerField(default=0)
    redoable = models.PositiveIntegerField(default=0)
    undos = models.PositiveIntegerField(default=0)
    hints = models.PositiveIntegerField(default=0)
    hint = models.CharField(max_length=16, choices=Hint, blank=True)
    hint_pressed = models.BooleanField(default=False)
    light_was_on = models.BooleanField(default=False)
    light_was_off = models.BooleanField(default=False)
    clock_counted = models.DurationField(default=timedelta)
    clock_heard_at = models.DateTimeField(null=True, blank=True)
    is_paused = models.BooleanField(default=False, help_text="By the button, for every window.")

    class Meta:
        indexes = [
            models.Index(fields=["player", "-created_at"], name="games_by_player"),
            models.Index(
                fields=["ended_at"],
                condition=Q(is_packed=False, ended_at__isnull=False),
                name="games_to_pack",
            ),
        ]
        constraints = [
            # Yesterday's daily can still be in progress beside today's, and so can two matches.
            models.UniqueConstraint(
                fields=["player", "kind"],
                condition=Q(status="playing") & ~Q(kind__in=["daily", "match", "litmatch"]),
                name="one_game_in_progress",
            ),
            models.UniqueConstraint(
                fields=["player", "daily_date"],
                condition=Q(kind="daily"),
                name="one_ranked_game_per_daily",
            ),
        ]

    def __str__(self) -> str:
        with override(None):  # for logs and the admin
            return self.deal_name

    @property
    def name(self) -> str:
        """As players know it. A daily's does not give its deal away."""
        if self.daily_date:
            # Translators: The name of a game: the daily deal of a date, such as 1 March.
            return gettext("Daily, %(date)s") % {"date": date_as(self.daily_date, "day")}
        return self.deal_name

    @property
    def deal_name(self) -> str:
        """Like `name`, but a daily too goes by its deal's number."""
        if self.terms.is_transcript:
            return gettext("Imported game")
        if self.terms.is_match:
            return pgettext("name of a game", "Match")
        if self.deal_number:
            return gettext("Deal %(number)s") % {"number": self.deal_number}
        return gettext("Pasted board")

    @property
    def terms(self) -> kinds.Terms:
        return kinds.TERMS[self.kind]

    @property
    def is_stored(self) -> bool:
        return not self._state.adding

    def store_opening(self, opening: int | Position) -> None:
        """Lay out a new game's cards, from a deal's number or as pasted, and save it."""
        if isinstance(opening, int):
            self.deal_number, opening = opening, deal(opening)
            # First attempts go by `created_at`, and the server's clock can step back.
            attempts = self.player.games.filter(deal_number=self.deal_number)
            if latest := attempts.aggregate(latest=Max("created_at"))["latest"]:
                self.created_at = max(self.created_at, latest + INSTANT)
        self.opening_board = self.board = str(opening)
        self.save(force_insert=True)
        self.step = self.steps.create(board=self.board, auto_play=self.player.preferences.auto_play)

    @property
    def opening(self) -> Position:
        return Position.parse(self.opening_board)

    @property
    def position(self) -> Position:
        return Position.parse(self.board)

    @cached_property
    def step(self) -> Step:
        """The step at the end of the current line."""
        return self.step_at(self.moves)

    def step_at(self, depth: int) -> Step:
        """The step that many moves along the current line, which goes on through Redo's moves."""
        step = rows.find(Step, game_id=self.id, on_line=True, depth=depth)
        if step is None:
            raise Step.DoesNotExist
        step.game = self
        return step

    def other_branches(self) -> models.QuerySet[Game]:
        """This game's origin and branches, without itself. Together they count as one game."""
        origin = self.origin or self.id
        family = Game.objects.filter(Q(id=origin) | Q(origin=origin), player=self.player_id)
        return family.exclude(id=self.id)

    def was_won_elsewhere(self) -> bool:
        return self.other_branches().filter(status=self.Status.WON).exists()

    def save_progress(self) -> None:
        """`save`, for all that playing can change."""
        rows.save(self, *_CHANGED_BY_PLAY)

    @property
    def clock(self) -> Clock:
        longest_silence = kinds.MATCH_TIME if self.terms.is_match else LONGEST_SILENCE
        return Clock(self.clock_counted, self.clock_heard_at, longest_silence)

    @clock.setter
    def clock(self, clock: Clock) -> None:
        self.clock_counted, self.clock_heard_at = clock.counted, clock.heard_at

    @property
    def is_playing(self) -> bool:
        return self.status == self.Status.PLAYING

    @property
    def is_won(self) -> bool:
        return self.status == self.Status.WON

    @property
    def is_timed(self) -> bool:
        """Whether the clock has been started and not yet stopped for good."""
        return self.is_playing and (self.started_at is not None or self.terms.has_deadline)

    @property
    def is_out_of_time(self) -> bool:
        """Whether this is a match game that has reached its limit, and has yet to be ended."""
        is_running = self.terms.is_match and self.is_playing
        return is_running and self.created_at + kinds.MATCH_TIME <= timezone.now()

    @property
    def counts(self) -> bool:
        """Whether the game touches statistics, records and leaderboards."""
        return self.terms.counts and self.deal_number not in UNWINNABLE_DEALS

    @property
    def is_at_stake(self) -> bool:
        """Whether leaving the game now would count against the player."""
        return self.is_playing and self.started_at is not None and self.counts

    @property
    def is_lit(self) -> bool:
        return self.terms.has_light and (self.terms.is_match or self.player.preferences.light)

    @property
    def in_the_dark(self) -> bool:
        return not self.light_was_on and not self.hint_pressed

    @property
    def lit_throughout(self) -> bool:
        return not self.light_was_off

    def end_unwon(self, status: Status, at: datetime) -> None:
        """Stop a locked game for good. The new version tells its open tabs."""
        self.status, self.ended_at, self.clock = status, at, self.clock.paused(at)
        self.hint = ""
        self.version += 1
        self.save()
        self.announce_end()

    def announce_end(self) -> None:
        game_ended.send(Game, game=self)

    def moment_of_choice(self) -> datetime:
        """The `ended_at` for a game set aside for this one: now, unless the clock stepped back.

        The player is asked about the two only if this one was created by then.
        """
        return max(timezone.now(), self.created_at)

    def tally(self, par: int | None) -> Tally:
        return Tally(
            moves=self.moves,
            undos=self.undos,
            hints=self.hints,
            seconds=int(self.clock.reading(timezone.now()).total_seconds()),
            won=self.is_won,
            par=par,
            in_the_dark=self.in_the_dark,
        )


class Step(Assessed):
    """A position that a game reached. Steps form a tree, because undone branches are kept.

    Finish adds no step: a game won by Finish ends on the step where it was pressed.
    """

    game = models.ForeignKey(Game, models.CASCADE, related_name="steps")
    # Steps go only with their game, which deletes them all at once.
    parent = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="children")
    depth = models.PositiveIntegerField(default=0)
    move = models.CharField(max_length=4, blank=True, help_text="The move that led here.")
    auto_play = models.BooleanField(default=True, help_text="The setting for that move.")
    on_line = models.BooleanField(default=True, help_text="Played, or within reach of Redo.")

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "depth"], condition=Q(on_line=True), name="one_line_per_game"
            )
        ]

    def __str__(self) -> str:
        return f"{self.depth}. {self.move or 'Opening'}"


class _HasKind(Protocol):
    @property
    def kind(self) -> str: ...


Entry = TypeVar("Entry", bound=_HasKind)


class Event(models.Model):
    """One entry in a game's log. Never changed once written."""

    class Kind(models.TextChoices):
        MOVE = "move"
        REDO = "redo"
        UNDO = "undo"
        REWIND = "rewind"
        RESTART = "restart"
        FINISH = "finish"
        HINT = "hint"
        HINT_CHARGED = "hint_charged"
        LIGHT = "light"

    LEAVE_THE_BOARD = (Kind.HINT, Kind.HINT_CHARGED, Kind.LIGHT)

    game = models.ForeignKey(Game, models.CASCADE, related_name="events", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=12, choices=Kind)
    request_id = models.CharField(max_length=64, blank=True)
    version = models.PositiveIntegerField(null=True, help_text="Afterwards. Older logs lack it.")
    step = models.ForeignKey(Step, models.DO_NOTHING, related_name="+", help_text="Afterwards.")
    move = models.CharField(max_length=4, blank=True)
    taken_back = models.PositiveIntegerField(default=0)
    auto_play = models.BooleanField()
    light = models.BooleanField()
    at = models.DateTimeField()
    clock = models.DurationField()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="events_in_order"),
            models.UniqueConstraint(
                fields=["game", "request_id"],
                condition=~Q(request_id=""),
                name="one_event_per_request",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.number}. {self.kind} {self.move}".strip()

    @classmethod
    def that_stand(cls, log: Iterable[Entry]) -> list[Entry]:
        """A log without the restarts that were taken back, and the Undos that did so."""
        standing: list[Entry] = []
        restart_at = None
        for event in log:
            if event.kind == cls.Kind.UNDO and restart_at is not None:
                del standing[restart_at]
            else:
                standing.append(event)
            if event.kind not in cls.LEAVE_THE_BOARD:
                restart_at = len(standing) - 1 if event.kind == cls.Kind.RESTART else None
        return standing
