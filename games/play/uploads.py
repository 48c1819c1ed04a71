"""The actions that a device has kept, replayed through the rules. Online, one at a time."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from uuid import UUID

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext, gettext_noop

from accounts.models import Player
from games.engine.deals import deal
from games.models import Game
from games.packs import logged_requests, unpack
from games.play import branches, presence
from games.play.access import game_for, game_in_progress
from games.play.commands import Action, Command, carry_out, check_first_command
from games.play.errors import IsDaily, Refused, Stale, WouldAbandon
from games.play.presence import Report
from games.play.starting import start_game
from games.progress.records import record_start
from games.totals import announcing_once

MOST_ACTIONS = 250
# A game that is further on than this when the server first hears of it was begun offline.
MOST_FIRST_ACTIONS = 5
LONGEST_FIRST_READING = timedelta(seconds=10)
# Far quicker than any hand, but only over many actions: some browsers round their clocks.
QUICKEST_ACTION = timedelta(milliseconds=1)
ACTIONS_TO_JUDGE_BY = 20
TOO_LATE = gettext_noop("Your attempt at the match was over before these moves arrived.")
NOTHING_TO_FOLLOW = gettext_noop("The server has no record of the moves that came before these.")
# A doubt stays English until a device shows it: see games/table/kept_words.py.
RAN_BACKWARDS = "This device reported a clock that ran backwards."
TOOK_NO_TIME = "This device reported moves that took no time."


@dataclass(frozen=True, slots=True)
class Beginning:
    """For a game that the server may not have yet."""

    deal_number: int
    was_offline: bool = False
    # The game that the player agreed to abandon, and its version as they knew it.
    abandon: UUID | None = None
    abandon_version: int | None = None


@dataclass(frozen=True, slots=True)
class Upload:
    """One command or more. `fault` says why what followed them could not be read."""

    commands: tuple[Command, ...]
    report: Report
    beginning: Beginning | None = None
    fault: str = ""

    @property
    def reading(self) -> timedelta:
        return self.report.reading or timedelta()


@dataclass(frozen=True, slots=True)
class Receipt:
    """The first `taken` commands are in the log of `game`, which may be a branch."""

    game: Game
    taken: int
    refusal: str = ""
    doubt: str = ""


def take_upload(player: Player, game_id: UUID, upload: Upload) -> Receipt:
    """Log the commands that are new. Any part of an upload can safely be sent again.

    Raises `Http404`, and `Refused` if nothing new was legal. Commands made online can also raise
    what `apply_command` and `start_game` do; those made offline go to a branch instead.
    """
    if upload.beginning is None:
        # A repeated request id breaks the log's unique index, so the usual move needs no check.
        with suppress(IntegrityError), transaction.atomic(), announcing_once():
            game = game_for(player, game_id, lock=True)
            if game.is_playing and game.version == upload.commands[0].version:
                return _replay(game, upload, known=0)
    with transaction.atomic(), announcing_once():
        Player.objects.select_for_update(no_key=True).get(id=player.id)
        if upload.beginning and not Game.objects.filter(id=game_id).exists():
            return _replay(_begin(player, game_id, upload, upload.beginning), upload, known=0)
        game, known = _find_logged(game_for(player, game_id, lock=True), upload)
        rest = upload.commands[known:]
        if not rest:
            game, doubt = presence.hear(player, game.id, upload.report)
            return Receipt(game, known, upload.fault, doubt)
        if (game.is_playing or game.awaits_choice) and game.version == rest[0].version:
            unpack(game)
            return _replay(game, upload, known)
        if game.terms.is_match and not game.is_playing:
            raise Refused(gettext(TOO_LATE))
        may_branch = upload.report.after_silence and not game.terms.is_match
        if not may_branch or all(each.action == Action.HINT for each in rest):
            raise Stale(game)
        if rest[0].version > game.version:
            raise Refused(gettext(NOTHING_TO_FOLLOW))
        return _replay(branches.branch_off(game, rest[0].version), upload, known)


def _begin(player: Player, game_id: UUID, upload: Upload, beginning: Beginning) -> Game:
    number, report = beginning.deal_number, upload.report
    check_first_command(deal(number), upload.commands[0])
    if upload.commands[0].version:
        raise Refused(gettext(NOTHING_TO_FOLLOW))
    abandon = beginning.abandon
    if abandon:
        branches.give_up(player, abandon)
    previous = game_in_progress(player, lock=True)
    if report.after_silence and previous and previous.version != beginning.abandon_version:
        abandon = None  # It has been played on since the player agreed to leave it.
    try:
        game = start_game(player, number, game_id=game_id, abandon=abandon)
    except (IsDaily, Stale, WouldAbandon) as obstacle:
        if not report.after_silence:
            raise
        if isinstance(obstacle, Stale):
            game = branches.branch_off(obstacle.game, 0, game_id)
        else:
            game = Game(id=game_id, player=player, status=Game.Status.SET_ASIDE, awaits_choice=True)
            game.store_opening(number)
    is_far_on = len(upload.commands) > MOST_FIRST_ACTIONS or upload.reading > LONGEST_FIRST_READING
    if beginning.was_offline or is_far_on:
        game.unranked = Game.Unranked.BEGUN_OFFLINE
    return game


def _find_logged(game: Game, upload: Upload) -> tuple[Game, int]:
    """The branch that holds most of an upload already, and how many of its commands that is."""
    counts = {command.request_id: count for count, command in enumerate(upload.commands, start=1)}
    known, _, holder = max(
        (
            (counts[request_id], each.id == game.id, each.id)
            for each in (game, *game.other_branches())
            for request_id in logged_requests(each, counts)
        ),
        default=(0, True, game.id),
    )
    return game if holder == game.id else game_for(game.player, holder, lock=True), known


def _replay(game: Game, upload: Upload, known: int) -> Receipt:
    report, commands = upload.report, upload.commands[known:MOST_ACTIONS]
    is_first = game.started_at is None and any(each.action != Action.HINT for each in commands)
    if is_first:
        is_unheard_of = not game.terms.has_deadline and upload.beginning is not None
        game.started_at = timezone.now() - (upload.reading if is_unheard_of else timedelta())
    refusal, doubt = upload.fault, _doubt_about(game, upload)
    if len(upload.commands) > MOST_ACTIONS:
        refusal = doubt = f"A request can carry {MOST_ACTIONS} actions at most."
    if doubt:
        game.unranked = game.unranked or Game.Unranked.DOUBTFUL

    version, taken = game.version, known
    for command in commands:
        if game.started_at and not game.is_won and command.reading is not None:
            presence.take_reading(game, command.reading, after_silence=report.ends_a_silence)
        try:
            carry_out(game, command)
        except Refused as refused:
            if taken == known or (is_first and game.version == version):
                raise
            refusal = str(refused)
            break
        taken += 1
    if game.is_timed or (game.awaits_choice and not game.is_won):
        presence.take_report(game, report)
    game.save_progress()

    if game.awaits_choice:
        branches.settle(game)
    elif game.is_won:
        game.announce_end()
    if is_first:
        record_start(game)
    return Receipt(game, taken, refusal, doubt)


def _doubt_about(game: Game, upload: Upload) -> str:
    """Why the times in an upload are impossible, if they are."""
    if game.terms.is_match:  # Its clock takes nothing from the device.
        return ""
    readings = [each.reading for each in upload.commands if each.reading is not None]
    if presence.is_beyond_belief(game, max([upload.reading, *readings])):
        return presence.TOO_MUCH_TIME
    if any(later < earlier for earlier, later in pairwise(readings)):
        return RAN_BACKWARDS
    is_judged = upload.report.after_silence and len(readings) >= ACTIONS_TO_JUDGE_BY
    if is_judged and readings[-1] - readings[0] < QUICKEST_ACTION * len(readings):
        return TOOK_NO_TIME
    return ""
