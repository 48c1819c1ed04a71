"""The kinds of game, and what each allows. Ask `game.terms` what a game may do."""

from dataclasses import dataclass

from django.db import models


class Kind(models.TextChoices):
    ORDINARY = "ordinary"
    DAILY = "daily"
    PASTED = "pasted"
    IMPORTED = "imported"


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    may_pause: bool = True
    may_hint: bool = True
    has_light: bool = True
    # In statistics, records and leaderboards.
    counts: bool = True
    # Its position cannot be copied while it is being played.
    is_secret: bool = False
    # Its clock runs from Start, before any move, and its topic ends it when its time is up.
    has_deadline: bool = False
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


TERMS: dict[str, Terms] = {
    Kind.ORDINARY: Terms(is_on_front_page=True),
    Kind.DAILY: Terms(is_secret=True, has_deadline=True, is_one_at_a_time=False),
    Kind.PASTED: Terms(counts=False, has_pasted_cards=True, branch_kind=Kind.PASTED),
    Kind.IMPORTED: Terms(
        counts=False, has_pasted_cards=True, is_transcript=True, branch_kind=Kind.PASTED
    ),
}
