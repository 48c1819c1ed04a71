"""The deal table: deals 1 to 100, with a player's best stars."""

from typing import NamedTuple

from django.db.models import Max

from accounts.models import Player
from games.deals import difficulty_of, par_of
from games.engine.catalogue import Difficulty
from games.engine.deals import DEAL_TABLE
from games.models import Result


class DealTableEntry(NamedTuple):
    number: int
    stars: int
    difficulty: Difficulty | None


def deal_table_of(player: Player | None) -> list[DealTableEntry]:
    stars = deal_table_stars(player)
    return [
        DealTableEntry(number, stars.get(number, 0), difficulty_of(number)) for number in DEAL_TABLE
    ]


def easiest(deals: list[DealTableEntry]) -> DealTableEntry:
    """Of the deals with the lowest difficulty, the one with the lowest par."""
    order = [*Difficulty, None]
    return min(deals, key=lambda deal: (order.index(deal.difficulty), par_of(deal.number) or 0))


def deal_table_stars(player: Player | None) -> dict[int, int]:
    """The best stars on each of its deals that is solved."""
    if player is None:
        return {}
    results = Result.objects.filter(player=player, deal_number__lte=DEAL_TABLE[-1])
    return dict(results.values_list("deal_number").annotate(Max("stars")))


def next_unsolved(player: Player, after: int) -> int | None:
    """The next deal without a star, going on from 100 to 1."""
    solved = deal_table_stars(player)
    in_turn = sorted(DEAL_TABLE, key=lambda number: number <= after)
    return next((number for number in in_turn if number not in solved), None)
