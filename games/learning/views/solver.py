"""The solver page: give a board, get the verdict and a line, and play on."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, pgettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import current_player, ensure_player, preferences_of
from core.web import HtmxRequest
from games.card_words import worded
from games.daily.secrecy import Withheld, decline_secret_cards, message_for
from games.engine.board_text import (
    LARGEST_BOARD_BYTES,
    BoardError,
    cells_and_home,
    read_board,
    read_game,
    write_game,
)
from games.engine.cards import KING, Card
from games.engine.deals import deal, parse_deal_number
from games.engine.notation import standard_notation
from games.engine.position import CELLS, COLUMNS, Position
from games.engine.rules import IllegalMove, is_take_back
from games.engine.verdicts import Polish
from games.learning.frames import frame, line_frames
from games.learning.jobs import ask_for_solution
from games.learning.views.pasting import forms, pasted_text, refusal, review_import, status_for
from games.light import Finding
from games.light.cache import recall
from games.models import Seen
from games.play import Refused, start_game
from games.seen import is_news, note_seen

ALL_HOME = Position.of([None] * len(CELLS), [()] * len(COLUMNS))
_SUIT_NAMES = (
    pgettext_lazy("suit", "Clubs"),
    pgettext_lazy("suit", "Diamonds"),
    pgettext_lazy("suit", "Hearts"),
    pgettext_lazy("suit", "Spades"),
)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def solver(request: HtmxRequest) -> HttpResponse:
    """The forms; or, with `deal` or `board` in the address, the answer for that.

    Posting `show` with either agrees to see its solution.
    """
    if request.method == "POST" and not {"deal", "show"} & set(request.POST):
        return _take_paste(request)
    given = request.POST if request.method == "POST" else request.GET
    field = "deal" if "deal" in given else "board"
    if field not in given:
        return forms(request)
    try:
        number = parse_deal_number(given["deal"]) if field == "deal" else None
        position = _check(request, deal(number) if number else read_board(given["board"]))
    except (ValueError, Withheld) as error:
        return refusal(request, error, field, given[field])
    if request.method != "POST":
        return _answer(request, position, number)
    if "show" in given:
        note_seen(ensure_player(request), number or position, Seen.SOLVER)
    options = {"auto_play": given["auto_play"]} if given.get("auto_play") in ("on", "off") else {}
    return redirect(_address(position, number, **options))


@require_http_methods(["GET", "HEAD", "POST"])
def lay_out(request: HttpRequest) -> HttpResponse:
    given = (request.POST if request.method == "POST" else request.GET).get("board", "")
    context = {
        "all_home": ALL_HOME,
        "columns": COLUMNS,
        "cells": CELLS,
        "suits": [
            (name, [Card.of(rank, suit) for rank in range(1, KING + 1)])
            for suit, name in enumerate(_SUIT_NAMES)
        ],
        "given": given[:LARGEST_BOARD_BYTES],
    }
    if request.method != "POST":
        return render(request, "learning/lay_out.html", context)
    try:
        return redirect(_address(_check(request, read_board(given))))
    except (BoardError, Withheld) as error:
        context["error"] = message_for(request, error)
        return render(request, "learning/lay_out.html", context, status=status_for(error))


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    given = request.POST.get("board", "")
    try:
        position = _check(request, read_board(given))
    except (BoardError, Withheld) as error:
        return refusal(request, error, "board", given)
    return redirect("game", start_game(ensure_player(request), position).id)


def _take_paste(request: HttpRequest) -> HttpResponse:
    """A board gets its answer, and a board with moves its review."""
    text = request.POST.get("board", "")
    try:
        text = pasted_text(request)
        position, moves = read_game(text)
        _check(request, position)
        return review_import(request, position, moves) if moves else redirect(_address(position))
    except (BoardError, IllegalMove, Refused, Withheld) as error:
        return refusal(request, error, "board", text)


def _check(request: HttpRequest, position: Position) -> Position:
    if position.is_won:
        raise BoardError(gettext("There are no cards left to play on that board."))
    decline_secret_cards(position, current_player(request))
    return position


def _address(position: Position, number: int | None = None, **options: str) -> str:
    subject = {"deal": str(number)} if number else {"board": str(position)}
    return f"{reverse('solver')}?{urlencode(subject | options)}"


def _answer(request: HtmxRequest, position: Position, number: int | None) -> HttpResponse:
    choice = request.GET.get("auto_play")
    auto_play = choice == "on" if choice in ("on", "off") else preferences_of(request).auto_play
    finding = recall(position, auto_play=auto_play)
    context: dict[str, Any] = {
        "position": position,
        "number": number,
        "finding": finding,
        "board_words": worded(cells_and_home(position)),
    }
    if finding is None or finding.wants_deeper_search or finding.wants_polish(Polish.BEST):
        context["answering"] = ask_for_solution(position, auto_play=auto_play)
        template = "solver_progress" if request.htmx else "solver_waiting"
        return render(request, f"learning/{template}.html", context)
    if request.htmx:
        return HttpResponseClientRefresh()
    context["other_setting"] = _address(position, number, auto_play="off" if auto_play else "on")
    is_covered = bool(finding.line) and is_news(current_player(request), number or position)
    if is_covered or not finding.line:
        context["frames"] = [frame(position, finding.verdict, None, gettext("The board as given"))]
    else:
        context |= _line_of(position, number, finding)
    return render(request, "learning/solver_answer.html", context | {"is_covered": is_covered})


def _line_of(position: Position, number: int | None, finding: Finding) -> dict[str, Any]:
    frames = line_frames(position, finding.line, auto_play=finding.auto_play)
    boards = [Position.parse(each["board"]) for each in frames]
    notation = standard_notation(position, finding.line, auto_play=finding.auto_play)
    return {
        "frames": frames,
        "takes_back": any(map(is_take_back, boards, finding.line)),
        "notation": write_game(number or position, notation, auto_play=finding.auto_play),
    }
