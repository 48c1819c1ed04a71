"""What a player can do at the table."""

from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import Player
from core.languages.formats import number
from games.card_words import worded
from games.engine import rules
from games.engine.moves import Move
from games.engine.position import Position
from games.light import finding_on, rewind
from games.models import Event, Game
from games.packs import logged_requests
from games.play import line, log, restarting
from games.play.access import game_for
from games.play.errors import Refused, Stale
from games.progress.records import record_start
from games.totals import announcing_once

# Far above any real game, and low enough that one game cannot fill a database.
MOST_EVENTS = 10_000
GAME_OVER = gettext_noop("This game is over.")


class Action(StrEnum):
    MOVE = "move"
    UNDO = "undo"
    REDO = "redo"
    RESTART = "restart"
    REWIND = "rewind"
    FINISH = "finish"
    HINT = "hint"


@dataclass(frozen=True, slots=True)
class Command:
    """An action on the board of one `version`. Sending a `request_id` twice is harmless."""

    action: Action
    request_id: str
    version: int
    move: Move | None = None
    # As the page had them when the player acted. It may have been offline, so they are sent.
    auto_play: bool | None = None
    rewind_moves: int | None = None
    reading: timedelta | None = None


def apply_command(player: Player, game_id: UUID, command: Command) -> Game:
    """Carry out a command and return the game. Raises `Http404`, `Stale` or `Refused`."""
    try:
        with transaction.atomic(), announcing_once():
            game = game_for(player, game_id, lock=True)
            if game.is_playing and game.version == command.version:
                was_started = game.started_at is not None
                carry_out(game, command)
                game.save_progress()
                if game.started_at and not was_started:
                    record_start(game)
                if game.is_won:
                    game.announce_end()
                return game
    except (IntegrityError, Refused):
        # A repeated request id breaks the log's unique index, so only a failure needs this check.
        game = game_for(player, game_id)
        if not _was_carried_out(game, command):
            raise
        return game
    if _was_carried_out(game, command):
        return game
    # Raised outside the transaction, so as not to roll back the expiry of an overdue daily.
    if game.is_playing or game.version != command.version:
        raise Stale(game)
    raise Refused(gettext(GAME_OVER))


def check_first_command(opening: Position, command: Command) -> None:
    """Raise `Refused` unless it is a hint or a legal move: only those store an unsaved game."""
    if command.action == Action.HINT:
        return
    if command.action != Action.MOVE or command.move is None:
        raise Refused(gettext("No move has been made yet."))
    if reason := rules.refusal(opening, command.move):
        raise Refused(worded(reason))


def _was_carried_out(game: Game, command: Command) -> bool:
    return bool(logged_requests(game, [command.request_id]))


def carry_out(game: Game, command: Command) -> None:
    """Change a locked game and log that, or raise `Refused`. The caller saves and counts it."""
    if game.is_won:
        raise Refused(gettext(GAME_OVER))
    if game.event_count >= MOST_EVENTS:
        # Translators: The number is 10,000.
        text = gettext("A game can hold %(most)s actions at most. Please start a new deal.")
        raise Refused(text % {"most": number(MOST_EVENTS)})
    if command.action == Action.HINT:
        _ask_for_hint(game, command)
    else:
        _change_board(game, command)
    game.is_paused = False


def _ask_for_hint(game: Game, command: Command) -> None:
    if not game.terms.may_hint:
        raise Refused(gettext("There are no hints in this game."))
    # With Finish on offer, a hint tells nothing that the button does not.
    game.hint_pressed |= not rules.can_finish(game.position)
    game.hint = Game.Hint.WAITING
    if game.is_timed:
        game.clock = game.clock.running(timezone.now())
    log.append(game, Event.Kind.HINT, request_id=command.request_id)


def _change_board(game: Game, command: Command) -> None:
    moves_before = game.moves
    try:
        _move_cards(game, command)
    except rules.IllegalMove as illegal:
        raise Refused(worded(illegal)) from None
    now = timezone.now()
    game.started_at = game.started_at or now
    game.version += 1
    game.hint = ""
    game.clock = game.clock.running(now)
    if game.position.is_won:
        game.status, game.ended_at, game.clock = Game.Status.WON, now, game.clock.paused(now)
    log.append(
        game,
        Event.Kind(command.action),
        request_id=command.request_id,
        move=game.step.move if command.action in (Action.MOVE, Action.REDO) else "",
        taken_back=max(0, moves_before - game.moves),
    )


def _move_cards(game: Game, command: Command) -> None:
    match command.action:
        case Action.MOVE:
            if command.move is None:
                raise Refused("Say which card goes where.")
            auto_play = command.auto_play
            if auto_play is None:
                auto_play = game.player.preferences.auto_play
            line.advance(game, command.move, auto_play=auto_play)
        case Action.UNDO:
            if game.moves:
                line.take_back(game, 1)
            elif before := restarting.before_restart(game):
                restarting.take_back_restart(game, before)
            else:
                raise Refused(gettext("There is no move to undo."))
        case Action.REDO:
            if not game.redoable:
                raise Refused(gettext("There is no move to redo."))
            line.redo(game)
        case Action.RESTART:
            if not game.moves and not game.redoable:
                raise Refused(gettext("The cards are already as they were dealt."))
            restarting.restart(game)
        case Action.REWIND:
            if not game.terms.may_rewind:
                raise Refused(gettext("There is no Rewind in this game."))
            # A count from the page needs no check: it costs the same as that many Undos.
            count = command.rewind_moves or _moves_to_rewind(game)
            if count > game.moves:
                raise Refused(gettext("There are not that many moves to take back."))
            line.take_back(game, count)
        case Action.FINISH:
            game.board = str(rules.finish(game.position).position)


def _moves_to_rewind(game: Game) -> int:
    # With the light off, even a refusal's wording must not depend on the verdict.
    may_know = game.is_lit or game.hint == Game.Hint.LOST
    finding = finding_on(game.step, auto_play=game.player.preferences.auto_play)
    if not may_know or finding is None or finding.is_winnable:
        raise Refused(gettext("Rewind is for when the light is red or amber."))
    depth = rewind.last_winnable_depth(game.step)
    if rewind.doubtful_steps(game.step, depth):
        raise Refused(gettext("Still looking for the last winnable position."))
    if depth is None:
        raise Refused(gettext("No earlier position is known to be winnable."))
    return game.moves - depth
