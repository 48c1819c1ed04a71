"""Making a league, joining and leaving it, and what its owner can do.

Each action owns its transaction, and raises `Declined`, or `Http404` for an outsider.
"""

from datetime import date
from uuid import UUID, uuid4

from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404
from django.utils.translation import gettext, ngettext

from accounts.models import Player
from leaderboards.errors import Declined
from leaderboards.leagues.weeks import crown_due_weeks, monday_of
from leaderboards.models import League, Membership, Seat
from leaderboards.models.participant import new_token
from leaderboards.nicknames import allowed_name, give_nickname

MOST_MEMBERS = 200
MOST_LEAGUES = 20


def membership_for(player: Player | None, league_id: UUID, *, lock: bool = False) -> Membership:
    """Raises `Http404` alike for a league that the player is not in, and for none."""
    if lock:
        _lock(league_id)
    mine = player and player.memberships.select_related("league").filter(league=league_id).first()
    if not mine:
        raise Http404("You are in no such league.")
    return mine


def members_of(league: League) -> QuerySet[Membership]:
    return league.members.select_related("player")


@transaction.atomic
def create_league(
    player: Player, name: str, nickname: str, today: date, league_id: UUID | None = None
) -> League:
    """Sending the same form twice gives the same league."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    name = allowed_name(name)
    if league_id and (earlier := League.objects.filter(pk=league_id).first()):
        if earlier.name == name and earlier.members.filter(player=player).exists():
            return earlier
        league_id = None
    league = League.objects.create(id=league_id or uuid4(), name=name, open_week=monday_of(today))
    _admit(league, player, nickname, is_owner=True)
    return league


@transaction.atomic
def join_league(player: Player, token: str, nickname: str) -> League:
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    league = League.objects.select_for_update(no_key=True).filter(token=token).first()
    if league is None:
        raise Http404("That link has been replaced.")
    if not league.members.filter(player=player).exists():
        if reason := why_closed_to(player, league):
            raise Declined(reason)
        crown_due_weeks(league)
        _admit(league, player, nickname)
    return league


def why_closed_to(player: Player | None, league: League) -> str:
    if player and league.removals.filter(player=player).exists():
        return gettext(
            "You were removed from this league. To come back you need a new link from its owner."
        )
    if league.members.count() >= MOST_MEMBERS:
        return ngettext(
            "This league is full. A league can have %(count)s member.",
            "This league is full. A league can have %(count)s members.",
            MOST_MEMBERS,
        ) % {"count": MOST_MEMBERS}
    return ""


@transaction.atomic
def change_nickname(player: Player, league_id: UUID, nickname: str) -> None:
    mine = membership_for(player, league_id, lock=True)
    give_nickname(mine, nickname, members_of(mine.league))
    mine.save(update_fields=["nickname", "nickname_hidden"])


@transaction.atomic
def leave_league(player: Player, league_id: UUID) -> None:
    _depart(membership_for(player, league_id, lock=True))


@transaction.atomic
def rename_league(owner: Player, league_id: UUID, name: str) -> None:
    league = _owned(owner, league_id).league
    league.name, league.name_hidden = allowed_name(name), False
    league.save(update_fields=["name", "name_hidden"])


@transaction.atomic
def replace_link(owner: Player, league_id: UUID) -> None:
    league = _owned(owner, league_id).league
    league.token = new_token()
    league.save(update_fields=["token"])
    league.removals.all().delete()


@transaction.atomic
def remove_member(owner: Player, league_id: UUID, number: int) -> None:
    other = _other_member(_owned(owner, league_id), number)
    other.league.removals.create(player=other.player)
    _depart(other)


@transaction.atomic
def hand_over(owner: Player, league_id: UUID, number: int) -> None:
    mine = _owned(owner, league_id)
    other = _other_member(mine, number)
    Membership.objects.filter(pk=mine.pk).update(is_owner=False)
    Membership.objects.filter(pk=other.pk).update(is_owner=True)


@transaction.atomic
def delete_league(owner: Player, league_id: UUID) -> None:
    _owned(owner, league_id).league.delete()


def leave_all(player: Player) -> None:
    """For a player who is being deleted, and whose row the caller has locked."""
    for mine in _lock_memberships(player):
        _depart(mine)


def merge_memberships(guest: Player, member: Player) -> None:
    """In a league that both were in, the one who joined first gives the place, and the name."""
    for theirs in _lock_memberships(guest):
        ours = member.memberships.filter(league=theirs.league_id).first()
        kept = theirs
        if ours:
            kept, dropped = sorted((ours, theirs), key=lambda each: each.number)
            kept.is_owner |= dropped.is_owner
            dropped.week_wins.update(member=kept)
            dropped.delete()
        kept.player = member
        kept.save()
    guest.removals.update(player=member)


def _lock(league_id: UUID) -> None:
    League.objects.select_for_update(no_key=True).filter(pk=league_id).first()


def _lock_memberships(player: Player) -> list[Membership]:
    leagues = League.objects.filter(pk__in=player.memberships.values("league"))
    list(leagues.select_for_update(no_key=True).order_by("pk"))
    return list(player.memberships.select_related("league"))


def _admit(league: League, player: Player, nickname: str, *, is_owner: bool = False) -> None:
    if player.memberships.count() >= MOST_LEAGUES:
        raise Declined(
            ngettext(
                "You can be in %(count)s league at most. Please leave one first.",
                "You can be in %(count)s leagues at most. Please leave one first.",
                MOST_LEAGUES,
            )
            % {"count": MOST_LEAGUES}
        )
    league.last_number += 1
    league.save(update_fields=["last_number"])
    mine = Membership(league=league, player=player, number=league.last_number, is_owner=is_owner)
    give_nickname(mine, nickname, members_of(league))
    mine.save()


def _depart(membership: Membership) -> None:
    league = membership.league
    crown_due_weeks(league)
    Seat.objects.filter(match__league=league, player=membership.player_id, started_at=None).delete()
    membership.delete()
    longest_standing = league.members.first()
    if longest_standing is None:
        league.delete()
    elif membership.is_owner:
        Membership.objects.filter(pk=longest_standing.pk).update(is_owner=True)


def _owned(player: Player, league_id: UUID) -> Membership:
    mine = membership_for(player, league_id, lock=True)
    if not mine.is_owner:
        raise Declined(gettext("Only the league’s owner can do that."))
    return mine


def _other_member(mine: Membership, number: int) -> Membership:
    other = members_of(mine.league).exclude(pk=mine.pk).filter(number=number).first()
    if other is None:
        raise Declined(gettext("That member is no longer in the league."))
    return other
