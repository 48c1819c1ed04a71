"""Bringing a guest's history into an account."""

from typing import cast
from uuid import UUID

from django.db import transaction
from django.db.models import Exists, OuterRef, Q
from django.utils import timezone

from accounts.models import Player
from games.daily.attempts import expire_dailies_of, was_rehearsed
from games.daily.dates import DAY, dates_between
from games.daily.streaks import recount_streak
from games.daily.time_zones import rule_in
from games.models import Game, PlayerZone, Progress, Result, Sighting
from games.play import change_preferences
from games.players.inventory import INVENTORY
from games.players.shared_dailies import merge_dailies
from games.seen import Knowledge, rehearsals
from games.totals import announcing_once, changing_progress, progress_of, recount_results

# Each deal stands for some thirty leaderboards, and a query takes only so many parameters.
MOST_DEALS_LISTED = 200


@transaction.atomic
@announcing_once()
def merge_guest(guest: Player, member: Player) -> list[UUID]:
    """Move all that a guest has to a member, and delete the guest. Safe to repeat.

    Returns the guest's games that had to be set aside because the member has one in progress
    too. The player may still choose those, with `games.players.choice`.

    Raises `Player.DoesNotExist` if the member has been deleted, so that the guest stays a guest.
    """
    players = Player.objects.select_for_update(no_key=True).order_by("pk")
    locked = {player.pk: player for player in players.filter(pk__in=(guest.pk, member.pk))}
    if member.pk not in locked:
        raise Player.DoesNotExist
    if len(locked) < 2 or not locked[guest.pk].is_guest:
        return []
    guest = locked[guest.pk]
    deals = _deals_of(guest)
    # Games are locked before totals, as in a move.
    games = Game.objects.filter(player__in=locked)
    if deals is not None:
        games = games.filter(
            Q(player=guest) | Q(status=Game.Status.PLAYING) | Q(deal_number__in=deals)
        )
    list(games.select_for_update(no_key=True).values_list("pk"))
    expire_dailies_of(guest)
    expire_dailies_of(member)

    with changing_progress(member, deal_numbers=deals) as progress:
        to_choose = _make_room_for_games(guest, member)
        merge_dailies(guest, member)
        _merge_zones(guest, member)
        brings_wins = guest.results.exists()
        if brings_wins:
            _judge_wins(guest, member)
        for model in (Game, Result, Sighting):
            model.objects.filter(player=guest).update(player=member)
        _keep_only_first_attempts(member, deals)
        _add_totals(progress_of(guest), progress)
        if brings_wins:
            recount_results(progress)
        recount_streak(progress)
        _merge_preferences(guest, member)
        # A full lock blocks new rows for the guest, which would be deleted instead of moved.
        Player.objects.select_for_update().get(pk=guest.pk)
        for entry in INVENTORY.values():
            if entry.merge:
                entry.merge(guest, member)
        guest.delete()
    return to_choose


def _deals_of(guest: Player) -> list[int] | None:
    """The only deals whose results a merge can change, or `None` if they are too many to list."""
    played = guest.games.exclude(deal_number=None).values_list("deal_number", flat=True)
    deals = list(played.union(guest.results.values_list("deal_number", flat=True)))
    return cast(list[int], deals) if len(deals) <= MOST_DEALS_LISTED else None


def _make_room_for_games(guest: Player, member: Player) -> list[UUID]:
    playing = Game.objects.filter(status=Game.Status.PLAYING)
    to_choose = []
    for theirs in playing.filter(player=guest):
        ours = playing.filter(player=member, kind=theirs.kind).first()
        if ours and theirs.terms.is_one_at_a_time:
            # The player is asked to choose only if both games have a move.
            left = ours if theirs.started_at and not ours.started_at else theirs
            left.end_unwon(Game.Status.SET_ASIDE, ours.moment_of_choice())
            if theirs.started_at and ours.started_at:
                to_choose.append(theirs.pk)
    return to_choose


def _judge_wins(guest: Player, member: Player) -> None:
    """A guest's win earns no rank if the member had seen or rehearsed that deal by then."""
    results = list(guest.results.select_related("game"))
    knowledge = Knowledge(member, {result.deal_number for result in results})
    played = set(member.games.values_list("deal_number", flat=True))
    for result in results:
        if (game := result.game) is None:
            continue
        before = result.seen, result.first_attempt, result.daily_date
        result.seen = result.seen or knowledge.of(game)
        is_rehearsed = game.deal_number in played and rehearsals(game, member).exists()
        if result.seen or is_rehearsed:
            result.first_attempt = False
            if result.daily_date and (
                result.seen or was_rehearsed(game, result.daily_date, member)
            ):
                result.daily_date = None
        if before != (result.seen, result.first_attempt, result.daily_date):
            result.save(update_fields=["seen", "first_attempt", "daily_date"])


def _merge_zones(guest: Player, member: Player) -> None:
    """The account's days stay as they are, so that signing in cannot move them backwards."""
    theirs = PlayerZone.objects.filter(player=guest).first()
    ours = PlayerZone.objects.filter(player=member).first()
    if theirs and ours:
        ours.skipped_dates |= theirs.skipped_dates
        if progress_of(guest).current_daily_streak:
            # The account's date may be ahead, and the guest's streak must survive the jump.
            now = timezone.now()
            jumped = dates_between(rule_in(theirs).today(now) - DAY, rule_in(ours).today(now))
            ours.skipped_dates = ours.skipped_dates.union(jumped)
        ours.save()
    elif theirs:
        theirs.player = member
        theirs.save()


def _merge_preferences(guest: Player, member: Player) -> None:
    member.refresh_from_db(fields=["stored_preferences"])
    if chosen := guest.preferences.chosen():
        change_preferences(member, **chosen | member.preferences.chosen())


def _keep_only_first_attempts(member: Player, deals: list[int] | None) -> None:
    earlier = Game.objects.filter(
        player=member,
        deal_number=OuterRef("deal_number"),
        created_at__lt=OuterRef("game__created_at"),
    )
    results = Result.objects.filter(player=member, first_attempt=True)
    if deals is not None:
        results = results.filter(deal_number__in=deals)
    Result.objects.filter(pk__in=results.filter(Exists(earlier))).update(first_attempt=False)
    # Of two begun in the same instant, only one stays a first attempt.
    twin = results.filter(deal_number=OuterRef("deal_number"), pk__lt=OuterRef("pk"))
    Result.objects.filter(pk__in=results.filter(Exists(twin))).update(first_attempt=False)


def _add_totals(theirs: Progress, ours: Progress) -> None:
    ours.played += theirs.played
    ours.won += theirs.won
    ours.abandoned += theirs.abandoned
    # Signing in ends no streak, whatever the order in which the two played.
    ours.win_streak = max(ours.win_streak, theirs.win_streak)
    ours.longest_win_streak = max(ours.longest_win_streak, theirs.longest_win_streak)
    ours.longest_daily_streak = max(ours.longest_daily_streak, theirs.longest_daily_streak)
