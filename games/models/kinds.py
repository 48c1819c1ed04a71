"""The kinds of game, and what each allows. Ask `game.terms` what a game may do."""

from dataclasses import dataclass, replace
from datetime import timedelta

from django.db import models

MATCH_TIME = timedelta(minutes=15)


class Kind(models.TextChoices):
    ORDINARY = "ordinary"
    DAILY = "daily"
    PASTED = "pasted"
    IMPORTED = "imported"
    MATCH = "match"
    LIT_MATCH = "litmatch", "Match with the light"


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    may_pause: bool = True
    may_hint: bool = True
    may_rewind: bool = True
    has_light: bool = True
    # In statistics, records and leaderboards.
    counts: bool = True
    # Its position cannot be copied while it is being played.
    is_secret: bool = False
    # Its clock runs from Start, before any move, and its topic ends it when its time is up.
    has_deadline: bool = False
    # One attempt against others. It has `MATCH_TIME` on the server's wall clock, which no browser
    # can change, and no branch. Its light does not follow the player's setting.
    is_match: bool = False
    # Starting another of its kind leaves this one.
    is_one_at_a_time: bool = True
    # The front page shows it, instead of redirecting to the game's own address.
    is_on_front_page: bool = False
    # The player gave its cards, which may be a numbered deal's.
    has_pasted_cards: bool = False
    # It was read from a list of moves, and never played at the table.
    is_transcript: bool = False
    # The kind of a branch, which holds offline moves that conflict with the game.
    branch_kind: Kind = Kind.ORDINARY


_MATCH = Terms(
    may_pause=False,
    may_hint=False,
    may_rewind=False,
    counts=False,
    is_secret=True,
    has_deadline=True,
    is_match=True,
    is_one_at_a_time=False,
)
TERMS: dict[str, Terms] = {
    Kind.ORDINARY: Terms(is_on_front_page=True),
    Kind.DAILY: Terms(is_secret=True, has_deadline=True, is_one_at_a_time=False),
    Kind.PASTED: Terms(counts=False, has_pasted_cards=True, branch_kind=Kind.PASTED),
    Kind.IMPORTED: Terms(
        counts=False, has_pasted_cards=True, is_transcript=True, branch_kind=Kind.PASTED
    ),
    Kind.MATCH: replace(_MATCH, has_light=False),
    Kind.LIT_MATCH: _MATCH,
}
