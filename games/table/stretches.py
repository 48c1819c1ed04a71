"""How much of a game's line a device is sent. static/js/device/lines.js reads it."""

from collections.abc import Callable

from django.http import HttpRequest

from games.models import Game
from games.packs import steps_of

# Longer than nearly every real game, which is therefore sent whole.
MOST_BOARDS = 250


def needs_whole_lines(request: HttpRequest) -> bool:
    """A page that was opened before there were stretches does not say that it reads them."""
    return "HTTP_X_STRETCHES" not in request.META


def line_around(game: Game, depth: int) -> dict[str, object]:
    def boards(start: int, stop: int) -> list[str]:
        found = steps_of(game).values("board", on_line=True, depth__in=range(start, stop))
        return [board for (board,) in found]

    return line_or_stretch(game, game.moves + game.redoable + 1, depth, boards)


def line_or_stretch(
    game: Game, length: int, depth: int, boards: Callable[[int, int], list[str]]
) -> dict[str, object]:
    """A short line whole, and of a long one the boards nearest to a depth."""
    if length <= MOST_BOARDS:
        return {"line": boards(0, length)}
    start = min(max(0, depth - MOST_BOARDS // 2), length - MOST_BOARDS)
    stretch = {"start": start, "boards": boards(start, start + MOST_BOARDS), "length": length}
    # Restart leads to the opening from anywhere.
    return {"stretch": stretch | {"opening": game.opening_board}}
