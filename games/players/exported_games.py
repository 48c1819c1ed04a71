"""The export's section of games, read a batch at a time."""

from collections.abc import Iterator
from uuid import UUID

from accounts.models import Player
from games.daily.secrecy import Withheld, wait_to_study
from games.models import Event, Game
from games.packs import logs_of

WITHHELD = "This game is on a daily deal that is still open, so its cards and moves are left out."
IN_PLAY = "This game is still being played, so its cards and moves are left out."

# A batch is held in memory, and games differ in length a hundredfold.
GAMES_AT_A_TIME = 500
EVENTS_AT_A_TIME = 20_000

_GAME_FIELDS = (
    *("id", "kind", "daily_date", "status", "created_at", "started_at", "ended_at"),
    *("moves", "undos", "hints", "clock_counted", "unranked", "origin"),
)
_CARD_FIELDS = ("deal_number", "opening_board", "board")
_EVENT_FIELDS = ("kind", "move", "taken_back", "auto_play", "light", "at", "clock")


def exported_games(player: Player) -> Iterator[object]:
    """No cursor or transaction stays open, so a slow download holds nothing in the database."""
    for ids in _batches(player):
        games = list(player.games.filter(id__in=ids).order_by("created_at", "id"))
        logs = logs_of(games, *_EVENT_FIELDS)
        for game in games:
            if wait := wait_to_study(game, player):
                cards: dict[str, object] = {"withheld": str(Withheld(WITHHELD, wait, player))}
            elif game.is_playing and game.terms.is_secret:
                cards = {"withheld": IN_PLAY}
            else:
                cards = _pick(game, _CARD_FIELDS)
                cards["log"] = [each._asdict() for each in Event.that_stand(logs[game.id])]
            yield _pick(game, _GAME_FIELDS) | cards


def _batches(player: Player) -> Iterator[list[UUID]]:
    ids: list[UUID] = []
    events = 0
    for game_id, count in player.games.order_by("created_at", "id").values_list(
        "id", "event_count"
    ):
        ids.append(game_id)
        events += count
        if len(ids) == GAMES_AT_A_TIME or events >= EVENTS_AT_A_TIME:
            yield ids
            ids, events = [], 0
    if ids:
        yield ids


def _pick(game: Game, fields: tuple[str, ...]) -> dict[str, object]:
    return {name: getattr(game, name) for name in fields}
