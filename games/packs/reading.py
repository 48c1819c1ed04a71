"""Reading a game's steps and log alike from its rows or from its pack. Nothing here writes."""

from collections import defaultdict, namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db.models import QuerySet

from games.models import Event, Game, Pack, Step
from games.packs.format import EVENT_COLUMNS, STEP_COLUMNS, Columns

Row = TypeVar("Row", Step, Event)
Found = TypeVar("Found")

_COLUMNS = {"steps": STEP_COLUMNS, "log": EVENT_COLUMNS}
_NOT_PACKED = {"id": None, "asked_for": "", "asked_at": None}
_EVERY_ROW = slice(None)


class Stored(Generic[Row]):
    """A game's steps or events, oldest first. `where` is as for `filter`, with `=` and `__in`.

    The rows are for reading only, and not for following their `parent` or `step`. A restored
    database hands out ids afresh, so a packed step's may also be that of another game's row.
    """

    def __init__(self, game: Game, rows: QuerySet[Row], part: str) -> None:
        self._game, self._part = game, part
        self._rows: QuerySet[Row] = rows
        self._columns: Columns | None = None

    def all(self, stretch: slice = _EVERY_ROW, **where: Any) -> list[Row]:
        return self._read(
            lambda: list(self._rows.filter(**where)[stretch]),
            lambda columns: self._instances(columns, _matches(columns, where)[stretch]),
        )

    def values(self, *names: str, **where: Any) -> list[tuple[Any, ...]]:
        """Far quicker than `all`, for a long game."""

        def from_pack(columns: Columns) -> list[tuple[Any, ...]]:
            rows = columns.rows(names)
            return [rows[index] for index in _matches(columns, where)]

        return self._read(lambda: list(self._rows.filter(**where).values_list(*names)), from_pack)

    def _read(
        self, from_rows: Callable[[], list[Found]], from_pack: Callable[[Columns], list[Found]]
    ) -> list[Found]:
        """The game may have been packed or unpacked since it was read. Either is atomic."""
        if self._columns is None:
            if not self._game.is_packed and ((found := from_rows()) or self._game.is_playing):
                return found
            packed = Pack.objects.filter(game=self._game).values_list(self._part, flat=True).first()
            if packed is None:
                return from_rows() if self._game.is_packed else []
            self._columns = Columns(_COLUMNS[self._part], packed)
        return from_pack(self._columns)

    def _instances(self, columns: Columns, indexes: Sequence[int]) -> list[Row]:
        model = self._rows.model
        unpacked = {"game_id": self._game.id, **_NOT_PACKED}
        by_field = [
            columns[name] if name in columns.names else [unpacked[name]] * len(columns)
            for name in (field.attname for field in model._meta.concrete_fields)
        ]
        return [model(*(column[index] for column in by_field)) for index in indexes]


def steps_of(game: Game) -> Stored[Step]:
    """Parents come before their children, so the steps of a line are in the order of play."""
    return Stored(game, game.steps.order_by("id"), "steps")


def log_of(game: Game) -> Stored[Event]:
    return Stored(game, game.events.all(), "log")


def logged_requests(game: Game, request_ids: Iterable[str]) -> list[str]:
    """Those of the ids that are in the game's log."""
    # The index of request ids leaves out the empty one, and serves only a query that does too.
    log = Stored(game, game.events.exclude(request_id="").order_by(), "log")
    return [each for (each,) in log.values("request_id", request_id__in=set(request_ids) - {""})]


def logs_of(games: Sequence[Game], *names: str) -> dict[UUID, list[Any]]:
    """Each game's log as named tuples of these fields, in two queries."""
    logs: defaultdict[UUID, list[Sequence[Any]]] = defaultdict(list)
    events = Event.objects.filter(game__in=[game.id for game in games if not game.is_packed])
    for game_id, *values in events.order_by("game_id", "number").values_list("game_id", *names):
        logs[game_id].append(values)
    packs = Pack.objects.filter(game__in=[game.id for game in games if game.id not in logs])
    for game_id, packed in packs.values_list("game_id", "log"):
        logs[game_id] += Columns(EVENT_COLUMNS, packed).rows(names)
    for game in games:
        if game.event_count and game.id not in logs:  # It has just been unpacked.
            logs[game.id] += log_of(game).values(*names)
    entry: Any = namedtuple("entry", names)  # type: ignore[misc]
    return {game.id: list(map(entry._make, logs[game.id])) for game in games}


def _matches(columns: Columns, where: Mapping[str, Any]) -> Sequence[int]:
    indexes: Sequence[int] = range(len(columns))
    for lookup, wanted in where.items():
        name = lookup.removesuffix("__in")
        allowed: Iterable[Any] = {wanted} if name == lookup else set(wanted)
        column = columns[name]
        indexes = [index for index in indexes if column[index] in allowed]
    return indexes
