"""Making a challenge, and taking a seat in one.

Each action owns its transaction, and raises `Declined`, or `Http404` for an outsider. Those that
make a match can raise `OutOfStock` too.
"""

from datetime import timedelta
from uuid import UUID, uuid4

from django.db import transaction
from django.http import Http404
from django.utils import timezone
from django.utils.translation import gettext, ngettext

from accounts.models import Player
from games.engine.catalogue import Difficulty
from leaderboards.errors import Declined
from leaderboards.matches.access import host_among, seat_for, seats_of
from leaderboards.matches.ending import settle
from leaderboards.matches.stock import new_match
from leaderboards.models import Match, Membership, Seat
from leaderboards.models.participant import new_token
from leaderboards.nicknames import give_nickname

OPEN_FOR = timedelta(days=7)
MOST_HOSTED = 20


@transaction.atomic
def create_challenge(
    player: Player,
    difficulty: Difficulty,
    *,
    has_light: bool = False,
    nickname: str = "",
    within: Membership | None = None,
    match_id: UUID | None = None,
) -> Match:
    """Sending the same form twice gives the same match."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    terms = {"has_light": has_light, "league": within and within.league}
    if match_id and Match.objects.filter(pk=match_id).exists():
        same = Match.objects.filter(pk=match_id, difficulty=difficulty, **terms)
        if earlier := same.filter(seats__player=player, seats__started_at=None).first():
            return earlier
        match_id = None
    match = _new_challenge(player, difficulty, id=match_id or uuid4(), **terms)
    _seat(match, player, nickname)
    return match


@transaction.atomic
def join_match(player: Player, token: str, nickname: str) -> Match:
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    matches = Match.objects.select_for_update(no_key=True).filter(is_rated=False)
    match = matches.filter(token=token).first()
    if match is None:
        raise Http404("That link has been replaced.")
    if not match.seats.filter(player=player).exists():
        _require_room(match, player)
        _seat(match, player, nickname)
    return match


def why_closed_to(player: Player | None, match: Match) -> str:
    if match.league_id and not _membership_in(match, player):
        return gettext(
            "This challenge is for the members of one league. Ask its owner for the league’s link."
        )
    if not match.is_open:
        return gettext("This match is over.")
    if match.seats.count() >= match.capacity:
        return ngettext(
            "This match is full. A match can have %(count)s player.",
            "This match is full. A match can have %(count)s players.",
            match.capacity,
        ) % {"count": match.capacity}
    return ""


@transaction.atomic
def rematch(player: Player, match_id: UUID) -> Match:
    """New cards for those who played. Whoever asks second gets the same match. Never rated."""
    Player.objects.select_for_update(no_key=True).get(pk=player.pk)
    mine = seat_for(player, match_id, lock=True)
    first, played = mine.match, [seat for seat in seats_of(match_id) if seat.started_at]
    if not mine.outcome:
        raise Declined(gettext("A rematch comes after your attempt."))
    second = Match.objects.select_for_update(no_key=True).filter(rematch_of=first).first()
    if second and second.is_open:
        if not second.seats.filter(player=player).exists():
            _require_room(second, player)
            _carry_over(mine, second)
        return second
    Match.objects.filter(rematch_of=first).update(rematch_of=None)
    second = _new_challenge(
        player,
        Difficulty(first.difficulty),
        has_light=first.has_light,
        league=first.league,
        rematch_of=first,
    )
    _require_room(second, player)
    _carry_over(mine, second)
    for seat in played:
        if seat != mine and seat.player and not why_closed_to(seat.player, second):
            _carry_over(seat, second, results_seen=Seat.INVITED)
    return second


@transaction.atomic
def change_nickname(player: Player, match_id: UUID, nickname: str) -> None:
    mine = seat_for(player, match_id, lock=True)
    if mine.match.is_rated:
        raise Declined(gettext("A rated game shows your display name."))
    give_nickname(mine, nickname, seats_of(match_id))
    mine.save(update_fields=["nickname", "nickname_hidden"])


@transaction.atomic
def leave_match(player: Player, match_id: UUID) -> None:
    mine = seat_for(player, match_id, lock=True)
    if mine.started_at:
        raise Declined(gettext("You have started this match, so your attempt stays in it."))
    mine.delete()
    if not mine.match.seats.exclude(player=None).exists():
        mine.match.delete()


@transaction.atomic
def replace_link(host: Player, match_id: UUID) -> None:
    Match.objects.filter(pk=hosted(host, match_id).pk).update(token=new_token())


def close_match(host: Player, match_id: UUID) -> None:
    """Nobody else can start. It ends when those who are playing have finished."""
    with transaction.atomic():
        if hosted(host, match_id).is_open:
            Match.objects.filter(pk=match_id).update(closes_at=timezone.now())
    settle(match_id)


def hosted(player: Player, match_id: UUID) -> Match:
    """Lock a challenge of which this player is the host."""
    mine = seat_for(player, match_id, lock=True)
    if mine.match.is_rated or host_among(seats_of(match_id)) != mine:
        raise Declined(gettext("Only the host of a challenge can do that."))
    return mine.match


def _new_challenge(host: Player, difficulty: Difficulty, **terms: object) -> Match:
    now = timezone.now()
    made = host.seats.filter(number=1, match__ended_at=None, match__closes_at__gt=now)
    if made.count() >= MOST_HOSTED:
        raise Declined(
            ngettext(
                "You can have %(count)s challenge open at once. Please end one first.",
                "You can have %(count)s challenges open at once. Please end one first.",
                MOST_HOSTED,
            )
            % {"count": MOST_HOSTED}
        )
    return new_match(difficulty, closes_at=now + OPEN_FOR, **terms)


def _require_room(match: Match, player: Player) -> None:
    if reason := why_closed_to(player, match):
        raise Declined(reason)


def _membership_in(match: Match, player: Player | None) -> Membership | None:
    return player.memberships.filter(league=match.league_id).first() if player else None


def _seat(match: Match, player: Player, nickname: str) -> None:
    seat = Seat(match=match, player=player, number=_next_number(match))
    if membership := _membership_in(match, player):
        seat.nickname, seat.nickname_hidden = membership.nickname, membership.nickname_hidden
    else:
        give_nickname(seat, nickname, seats_of(match.pk))
    seat.save()


def _carry_over(seat: Seat, match: Match, results_seen: int = 0) -> None:
    match.seats.create(
        player=seat.player,
        number=_next_number(match),
        nickname=seat.nickname,
        nickname_hidden=seat.nickname_hidden,
        among_strangers=seat.among_strangers,
        results_seen=results_seen,
    )


def _next_number(match: Match) -> int:
    return (match.seats.values_list("number", flat=True).last() or 0) + 1
