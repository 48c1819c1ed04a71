"""The list of everything that is stored about a player, for export and merge.

Deleting needs no list, because every such row goes by cascade. A test checks both.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from django.db.models import Model

from accounts.models import Player

Export = Callable[[Player], Iterable[object]]
Merge = Callable[[Player, Player], object]


@dataclass(frozen=True, slots=True)
class Entry:
    section: str
    export: Export | None
    merge: Merge | None


INVENTORY: dict[type[Model], Entry] = {}


def register(
    model: type[Model], section: str, *, export: Export, merge: Merge | None = None
) -> None:
    """Put a model's rows in a section of the export, and say how a guest's become a member's.

    `export(player)` yields what `DjangoJSONEncoder` can write. Without `merge(guest, member)`,
    rows that still point at the guest go with the guest.
    """
    INVENTORY[model] = Entry(section, export, merge)


def register_within(section: str, *models: type[Model]) -> None:
    """Declare models whose facts are in another's section, or follow from what is there."""
    for model in models:
        INVENTORY[model] = Entry(section, None, None)


def rows_of(model: type[Model], path: str, *fields: str) -> Export:
    """An export of some fields of the rows whose `path` leads to the player."""
    return lambda player: (
        model._default_manager.filter(**{path: player}).order_by("pk").values(*fields).iterator()
    )
