"""All that the solver may tell a player about the current board: the light and the hint."""

from dataclasses import dataclass, replace
from typing import Literal

from django.db import transaction

from accounts.preferences import Preferences
from games.engine.destinations import Destination, destination_of
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.reasons import hint_reason
from games.engine.rules import can_finish
from games.light import Light, LightState, finding_on, read_light, read_opening_light
from games.light.rewind import Misstep, misstep
from games.models import Event, Game
from games.play import log
from games.play.access import game_for
from games.play.settings import is_light_news, note_light
from games.reason_words import reason_in_words


@dataclass(frozen=True, slots=True)
class Hint:
    """The answer to Hint. Only one of kind `move` has a move, a count and a reason.

    `finish` is never stored, as the position tells it.
    """

    kind: Game.Hint | Literal["finish"]
    move: Move | None = None
    to: Destination | None = None
    moves_to_win: int = 0
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Advice:
    """Ask again, with backoff, while `light.more_to_come`. `misstep` comes with Rewind."""

    light: Light
    hint: Hint | None = None
    misstep: Misstep | None = None


def advise(game: Game) -> Advice:
    """The light and hint. Also asks workers for what is missing, and charges a ready hint.

    An unsaved game asks for nothing until its page polls, so a crawler sets off no search.
    """
    if not game.is_stored:
        state = LightState.CHECKING if game.is_lit else LightState.OFF
        return Advice(Light(state, more_to_come=game.is_lit))
    if not game.is_playing:
        return Advice(Light(LightState.GREEN if game.is_won and game.is_lit else LightState.OFF))
    if can_finish(game.position):
        return _advise_finishing(game)
    if not game.is_lit and game.hint not in (Game.Hint.WAITING, Game.Hint.LOST):
        return Advice(Light(LightState.OFF), _hint(game))
    auto_play = game.player.preferences.auto_play
    light = read_light(game, auto_play=auto_play)
    if not game.terms.may_rewind:
        light = replace(light, rewind_moves=0)
    answer = _answer(game, light)
    # Signing in can switch the light on without any change of preferences.
    if answer or is_light_news(game):
        _record(game, answer)
    hint = _hint(game)
    if not game.is_lit:
        is_waiting = game.hint == Game.Hint.WAITING
        rewind_moves = light.rewind_moves if game.hint == Game.Hint.LOST else 0
        light = Light(LightState.OFF, rewind_moves=rewind_moves, more_to_come=is_waiting)
    elif game.hint == Game.Hint.NO_LINE and light.state != LightState.AMBER:
        hint = None  # The deeper search has answered since.
    taken_back = misstep(game.step, light.rewind_moves) if light.rewind_moves else None
    return Advice(light, hint, taken_back)


def advise_on_opening(deal_number: int, preferences: Preferences) -> Advice:
    """The advice on an unsaved game."""
    if not preferences.light:
        return Advice(Light(LightState.OFF))
    return Advice(read_opening_light(deal_number, auto_play=preferences.auto_play))


def _advise_finishing(game: Game) -> Advice:
    """The Finish button has told the player as much, so this needs no search and is free."""
    if is_light_news(game):
        _record(game, None)
    light = Light(LightState.GREEN, can_finish=True) if game.is_lit else Light(LightState.OFF)
    return Advice(light, Hint("finish") if game.hint else None)


def _answer(game: Game, light: Light) -> Game.Hint | None:
    """The answer to a hint that is waiting, once there is one."""
    if game.hint != Game.Hint.WAITING:
        return None
    if light.needs_auto_play_off:
        return Game.Hint.SWITCH_AUTO_PLAY
    if light.moves_to_win:
        return Game.Hint.MOVE
    return {LightState.RED: Game.Hint.LOST, LightState.AMBER: Game.Hint.NO_LINE}.get(light.state)


@transaction.atomic
def _record(game: Game, answer: Game.Hint | None) -> None:
    locked = game_for(game.player, game.id, lock=True)
    note_light(locked)
    is_same_board = locked.is_playing and locked.version == game.version
    if answer and is_same_board and locked.hint == Game.Hint.WAITING:
        locked.hint = answer
        tells_a_secret = answer != Game.Hint.NO_LINE and not game.is_lit
        if answer == Game.Hint.MOVE or tells_a_secret:
            _charge(locked)
    locked.save()
    if is_same_board:
        game.hint, game.hints, game.step = locked.hint, locked.hints, locked.step


def _charge(game: Game) -> None:
    """Count a hint, unless this position has been paid for, however it was reached."""
    paid = game.events.filter(kind=Event.Kind.HINT_CHARGED).values_list("step__board", flat=True)
    key = game.position.key
    if not any(Position.parse(board).key == key for board in paid):
        game.hints += 1
        log.append(game, Event.Kind.HINT_CHARGED)


def _hint(game: Game) -> Hint | None:
    if game.hint != Game.Hint.MOVE:
        return Hint(Game.Hint(game.hint)) if game.hint else None
    finding = finding_on(game.step, auto_play=game.player.preferences.auto_play)
    if finding is None or not finding.has_count:
        return None
    reason = hint_reason(game.position, finding.line, auto_play=finding.auto_play)
    move = finding.line[0]
    to = destination_of(move, game.position)
    return Hint(Game.Hint.MOVE, move, to, len(finding.line), reason_in_words(reason))
