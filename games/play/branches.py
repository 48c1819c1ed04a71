"""Moves made offline, for a game that has since been played on elsewhere.

They are stored as a branch: a second game, set aside, with the first one's log up to where the two
part. A branch that is won takes the game's place. Otherwise the player chooses.
"""

from typing import NamedTuple
from uuid import UUID, uuid4

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from core.db import rows
from games.daily.attempts import expire_if_due
from games.daily.secrecy import unfinished_daily
from games.models import Event, Game, Review
from games.packs import log_of, steps_of, unpack
from games.play.access import game_in_progress
from games.play.errors import Refused
from games.progress.records import withdraw_abandon
from games.totals import announcing_once

MOST_BRANCHES = 10


class Choice(NamedTuple):
    offline: Game
    current: Game


def branch_off(game: Game, version: int, branch_id: UUID | None = None) -> Game:
    """Store a branch of a locked game, as it was at `version`, to await the player's choice."""
    if game.other_branches().count() >= MOST_BRANCHES:
        # Translators: The number is 10. Each way is a copy of the game with different moves.
        text = gettext("A game can go %(most)s other ways on other devices, and no more.")
        raise Refused(text % {"most": MOST_BRANCHES})
    events = _log_until(game, version)
    branch = Game(
        id=branch_id or uuid4(),
        player=game.player,
        origin=game.origin or game.id,
        kind=game.terms.branch_kind,
        deal_number=game.deal_number,
        opening_board=game.opening_board,
        status=Game.Status.SET_ASIDE,
        awaits_choice=True,
        created_at=game.created_at,
        started_at=game.started_at,
        unranked=game.unranked,
        version=version,
        event_count=len(events),
        undos=sum(event.taken_back for event in Event.that_stand(events)),
    )
    branch.save(force_insert=True)
    if events:
        branch.clock_counted = events[-1].clock
    _copy_log(game, events, branch)
    branch.save()
    return branch


def settle(branch: Game) -> None:
    """After new moves, set a branch aside or let it take over. The caller locks the player."""
    rival = _rival_of(branch, lock=True)
    others = _lock_other_branches(branch)
    was_won = any(other.is_won for other in others)
    is_barred = was_won or (not branch.is_won and is_kept_for_the_daily(branch))
    is_contested = rival is not None and not (rival in others and _follows_on(branch, rival))
    if is_barred or (is_contested and not branch.is_won):
        now = timezone.now()
        branch.status = Game.Status.SET_ASIDE
        branch.ended_at = rival.moment_of_choice() if rival else now
        branch.clock, branch.awaits_choice = branch.clock.paused(now), not is_barred
        branch.save()
        return
    _take_the_place_of(others, branch)
    if branch.is_won:
        branch.announce_end()


def successor_of(game: Game) -> Game | None:
    """The game that the player went on to, after one that ended without a win."""
    if game.is_playing or game.is_won or not game.terms.is_one_at_a_time:
        return None
    went_on = game.other_branches().filter(status__in=[Game.Status.PLAYING, Game.Status.WON])
    return went_on.first() or game_in_progress(game.player, game.kind)


def is_kept_for_the_daily(branch: Game) -> bool:
    """Whether a deal begun offline by its number turns out to be a daily."""
    if branch.origin or branch.deal_number is None:
        return False
    return unfinished_daily(branch.player, branch.deal_number) is not None


def open_choice(player: Player | None, *, lock: bool = False) -> Choice | None:
    """The oldest question of which game to go on with. It lapses when the other game ends."""
    if player is None:
        return None
    waiting = player.games.filter(awaits_choice=True).order_by("ended_at")
    for branch in waiting.select_for_update(no_key=True) if lock else waiting:
        rival = _rival_of(branch, lock=lock)
        is_won = branch.was_won_elsewhere()
        if rival and branch.ended_at and rival.created_at <= branch.ended_at and not is_won:
            return Choice(branch, rival)
    return None


@transaction.atomic
@announcing_once()
def choose(player: Player, offline_id: UUID, *, keep_offline: bool) -> Game | None:
    """Answer the open choice, and return the game to play. `None` if that is not the question."""
    Player.objects.select_for_update(no_key=True).filter(pk=player.pk).first()
    choice = open_choice(player, lock=True)
    if choice is None or choice.offline.id != offline_id:
        return None
    branch, current = choice
    if not keep_offline:
        branch.awaits_choice = False
        branch.save()
        return current
    others = _lock_other_branches(branch)
    if not any(other.is_playing for other in others) and (rival := _rival_of(branch, lock=True)):
        rival.end_unwon(Game.Status.SET_ASIDE, timezone.now())
    _take_the_place_of(others, branch)
    return branch


def give_up(player: Player, game_id: UUID) -> None:
    """Withdraw the question about an offline game that its player went on to abandon."""
    game = (
        player.games.select_for_update(no_key=True).filter(id=game_id, awaits_choice=True).first()
    )
    if game is None:
        return
    game.awaits_choice = False
    if game.origin:
        game.save()  # A branch is not abandoned: its origin counts for both.
    else:
        game.end_unwon(Game.Status.ABANDONED, timezone.now())


def take_up(game: Game) -> None:
    """Resume a locked game that was set aside."""
    unpack(game)
    game.status, game.ended_at, game.awaits_choice = Game.Status.PLAYING, None, False
    game.save()
    # Any review and puzzles were of a game that had ended.
    Review.objects.filter(game=game).delete()
    game.puzzles.all().delete()


def _log_until(game: Game, version: int) -> list[Event]:
    events, reached = [], 0
    for event in log_of(game).all():
        reached = event.version or reached + (event.kind not in Event.LEAVE_THE_BOARD)
        if reached > version:
            break
        events.append(event)
    return events


def _copy_log(game: Game, events: list[Event], branch: Game) -> None:
    steps = {step.id: step for step in steps_of(game).all()}
    line = [next(iter(steps.values()))]
    reached = {line[0].id: line[0]} | {event.step_id: steps[event.step_id] for event in events}
    for event in Event.that_stand(events):
        step = steps[event.step_id]
        if event.kind == Event.Kind.RESTART or line[step.depth : step.depth + 1] != [step]:
            line[step.depth :] = [step]
    here = reached[events[-1].step_id] if events else line[0]
    branch.board, branch.moves, branch.redoable = here.board, here.depth, len(line) - 1 - here.depth

    on_line = {step.id for step in line}
    for old_id, step in reached.items():  # Each is reached after its parent.
        step.game, step.on_line, step.asked_for = branch, old_id in on_line, ""
        step.parent_id = step.parent_id and reached[step.parent_id].id
        rows.insert(step)
    for event in events:
        event.pk, event.game, event.step = None, branch, reached[event.step_id]
    Event.objects.bulk_create(events, batch_size=500)


def _follows_on(branch: Game, other: Game) -> bool:
    """Whether a branch has all of another's moves, as when that was set aside and taken up."""
    last = other.events.exclude(kind__in=Event.LEAVE_THE_BOARD).last()
    return last is None or branch.events.filter(at=last.at, request_id=last.request_id).exists()


def _lock_other_branches(branch: Game) -> list[Game]:
    """Also unranks `branch` if the game had ended, since its review shows a winning line."""
    others = list(branch.other_branches().select_for_update(no_key=True).order_by("id"))
    for other in others:
        expire_if_due(other)
    if others and not any(other.is_playing for other in others):
        is_only_set_aside = all(other.status == Game.Status.SET_ASIDE for other in others)
        if any(other.terms.has_deadline for other in others):
            branch.unranked = Game.Unranked.LATE_DAILY
        elif not is_only_set_aside or Review.objects.filter(game__in=others).exists():
            branch.unranked = Game.Unranked.ALREADY_LEFT
    return others


def _rival_of(branch: Game, *, lock: bool) -> Game | None:
    """The game that would have to make way for a branch."""
    twin = branch.other_branches().filter(status=Game.Status.PLAYING).first()
    return twin or game_in_progress(branch.player, branch.kind, lock=lock)


def _take_the_place_of(others: list[Game], branch: Game) -> None:
    now = timezone.now()
    for other in others:
        # Undos, hints and time carry over, or one device could scout for another.
        branch.undos, branch.hints = max(branch.undos, other.undos), max(branch.hints, other.hints)
        branch.clock_counted = max(branch.clock_counted, other.clock_counted)
        branch.hint_pressed |= other.hint_pressed
        branch.light_was_on |= other.light_was_on
        branch.light_was_off |= other.light_was_off
        if other.is_playing:
            branch.unranked = branch.unranked or other.unranked
            branch.kind, other.kind = other.kind, branch.kind
            branch.daily_date, other.daily_date = other.daily_date, None
            other.end_unwon(Game.Status.SET_ASIDE, now)
        elif other.status == Game.Status.ABANDONED:
            withdraw_abandon(other)
    if branch.is_won:
        branch.awaits_choice = False
        branch.save()
    else:
        take_up(branch)
