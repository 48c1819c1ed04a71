"""What the solver page does with a pasted text or an uploaded file."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.limits import asker_of
from accounts.players import ensure_player
from core.limits import HOUR, Allowance
from games.card_words import worded
from games.daily.secrecy import Withheld, message_for
from games.engine.board_text import (
    GAME_TOO_LONG,
    LARGEST_GAME_BYTES,
    NOT_TEXT,
    BoardError,
    MoveList,
    UnclearBoard,
    cells_and_home,
    text_of,
)
from games.engine.position import Position
from games.engine.transcripts import play_through
from games.play import import_game

# By address, as an import can make its own guest.
IMPORTED_MOVES = Allowance("imported-moves", 30_000, HOUR)
MOST_READINGS_SHOWN = 4


def forms(request: HttpRequest, status: int = 200, **context: object) -> HttpResponse:
    context["file"] = {
        "largest": LARGEST_GAME_BYTES,
        "too_long": worded(GAME_TOO_LONG),
        "not_text": worded(NOT_TEXT),
    }
    return render(request, "learning/solver.html", context, status=status)


def pasted_text(request: HttpRequest) -> str:
    """The uploaded file if there is one, or else the box's text. Raises `BoardError`."""
    upload = request.FILES.get("file")
    if upload is None:
        return request.POST.get("board", "")
    if (upload.content_type or "").startswith("image/"):
        raise BoardError(NOT_TEXT)
    return text_of(upload.read(LARGEST_GAME_BYTES + 1))


def review_import(request: HttpRequest, opening: Position, moves: MoveList) -> HttpResponse:
    """Raises `IllegalMove`, `Refused` or `OverLimit`."""
    IMPORTED_MOVES.charge(asker_of(request).address, len(moves.words))
    line, auto_play = play_through(opening, moves.words, moves.auto_play)
    game = import_game(ensure_player(request), opening, line, auto_play=auto_play)
    return redirect("review", game.id)


def refusal(request: HttpRequest, error: Exception, field: str, given: str) -> HttpResponse:
    """The forms again, with the cause. If the text could mean several boards, they are shown."""
    errors = {field: message_for(request, error)}
    readings = _choices(error) if isinstance(error, UnclearBoard) else []
    return forms(request, status_for(error), errors=errors, given={field: given}, readings=readings)


def _choices(unclear: UnclearBoard) -> list[dict[str, object]]:
    return [
        {
            "id": f"reading-{number}",
            "position": position,
            "form": form,
            "words": worded(cells_and_home(position)),
            "text": f"{position}\n{unclear.moves}",
        }
        for number, (position, form, _) in enumerate(unclear.readings[:MOST_READINGS_SHOWN])
    ]


def status_for(error: Exception) -> int:
    return 403 if isinstance(error, Withheld) else 400
