"""What the site has given away to a player. A win of a deal that they have seen earns no rank."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q, QuerySet

from accounts.models import Player
from core.limits import HOUR, Allowance
from games.engine.deals import deal
from games.engine.likeness import Likeness, could_be_a_deal, fingerprint
from games.engine.position import Position
from games.models import Game, Seen
from games.models.kinds import TERMS

SOLUTIONS = Allowance("solutions", 300, HOUR)  # by player, and only those new to them
# A game begun later, as on a second device, is a rehearsal once it has gone further than this.
FEW_MOVES = 10

# A deal by its number, or a board.
Cards = int | Position


class _Occasion(NamedTuple):
    at: datetime
    how: str
    # The game, together with its branches, in which a hint was taken.
    family: UUID | None = None


def is_news(player: Player | None, cards: Cards) -> bool:
    """Whether to warn the player before they see a solution."""
    if isinstance(cards, Position) and not could_be_a_deal(cards):
        return False
    return player is None or not player.sightings.filter(**_fields_of(cards)).exists()


def note_seen(player: Player, cards: Cards, how: Seen) -> None:
    """Raises `OverLimit`."""
    if is_news(player, cards):
        SOLUTIONS.charge(str(player.pk))
        player.sightings.create(**_fields_of(cards), how=how)


def how_seen(game: Game) -> str:
    """A `Seen`, if the game's player knows its deal from anywhere but this game."""
    if game.deal_number is None or game.player.pk is None:
        return ""
    return Knowledge(game.player, [game.deal_number]).of(game)


class Knowledge:
    """What one player has seen of some deals, and when."""

    def __init__(self, player: Player, numbers: Collection[int]) -> None:
        self._deals: dict[int, list[_Occasion]] = defaultdict(list)
        self._boards: list[tuple[bytes, _Occasion]] = []
        sightings = player.sightings.filter(Q(deal_number__in=numbers) | Q(deal_number=None))
        for number, board, at, how in sightings.values_list("deal_number", "board", "at", "how"):
            self._add(number, board, _Occasion(at, how))
        pasted = [kind for kind, terms in TERMS.items() if terms.has_pasted_cards]
        games = player.games.filter(Q(deal_number__in=numbers, hints__gt=0) | Q(kind__in=pasted))
        fields = ("deal_number", "opening_board", "created_at", "origin", "id")
        for number, board, at, origin, id in games.values_list(*fields):
            self._add(
                number, board, _Occasion(at, Seen.HINT if number else Seen.PASTED, origin or id)
            )

    def of(self, game: Game) -> str:
        """The first way in which its deal was seen, before the game ended. Empty if none."""
        if game.deal_number is None:
            return ""
        occasions = list(self._deals[game.deal_number])
        if self._boards:
            likeness = Likeness(deal(game.deal_number))
            occasions += [each for board, each in self._boards if likeness.matches(board)]
        return min(
            (
                (at, how)
                for at, how, family in occasions
                if family != (game.origin or game.id) and at <= (game.ended_at or at)
            ),
            default=(None, ""),
        )[1]

    def _add(self, number: int | None, board: str, occasion: _Occasion) -> None:
        if number:
            self._deals[number].append(occasion)
        else:
            self._boards.append((fingerprint(board), occasion))


def rehearsals(game: Game, player: Player) -> QuerySet[Game]:
    """A player's other games of this deal that came first, or were played well into beside it.

    Two games of one deal overlap when a guest played one and their account the other.
    """
    others = player.games.filter(deal_number=game.deal_number)
    family = game.origin or game.id
    went_far = Q(status=Game.Status.WON) | Q(event_count__gt=FEW_MOVES)
    if game.ended_at:
        went_far &= Q(started_at__lt=game.ended_at)
    return others.exclude(Q(id=family) | Q(origin=family)).filter(
        Q(created_at__lte=game.created_at) | went_far
    )


def _fields_of(cards: Cards) -> dict[str, object]:
    if isinstance(cards, int):
        return {"deal_number": cards}
    return {"deal_number": None, "board": str(cards)}
