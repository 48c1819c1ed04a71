"""The solver page: give a board, get the verdict and a line, and play on."""

import re
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRefresh

from accounts.players import ensure_player, preferences_of
from core.web import HtmxRequest
from games.daily.secrecy import Withheld, decline_open_daily
from games.engine.board_text import LARGEST_BOARD_BYTES, BoardError, read_board
from games.engine.cards import KING, SUIT_NAMES, Card
from games.engine.deals import deal, parse_deal_number
from games.engine.notation import standard_notation
from games.engine.position import CELLS, COLUMNS, Position
from games.engine.rules import is_take_back
from games.engine.verdicts import Polish
from games.learning.frames import frame, line_frames
from games.learning.jobs import ask_for_solution
from games.light import Finding
from games.light.cache import recall
from games.play import start_game

ALL_HOME = Position.of([None] * len(CELLS), [()] * len(COLUMNS))
_NUMBER_ALONE = re.compile(r"#?[\d ,.]{1,12}")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def solver(request: HtmxRequest) -> HttpResponse:
    """The forms; or, with `deal` or `board` in the address, the answer for that."""
    given = request.POST if request.method == "POST" else request.GET
    field = "deal" if "deal" in given else "board"
    if request.method != "POST" and field not in given:
        return render(request, "learning/solver.html")
    try:
        number = parse_deal_number(given["deal"]) if field == "deal" else None
        position = deal(number) if number else _pasted(request, given.get("board", ""))
        _check(position)
    except (ValueError, Withheld) as error:
        context = {"errors": {field: str(error)}, "given": {field: given.get(field, "")}}
        return render(request, "learning/solver.html", context, status=_status_for(error))
    if request.method == "POST":
        return redirect(_address(position, number))
    return _answer(request, position, number)


@require_http_methods(["GET", "HEAD", "POST"])
def lay_out(request: HttpRequest) -> HttpResponse:
    given = (request.POST if request.method == "POST" else request.GET).get("board", "")
    context = {
        "all_home": ALL_HOME,
        "columns": COLUMNS,
        "cells": CELLS,
        "suits": [
            (name, [Card.of(rank, suit) for rank in range(1, KING + 1)])
            for suit, name in enumerate(SUIT_NAMES)
        ],
        "given": given[:LARGEST_BOARD_BYTES],
    }
    if request.method != "POST":
        return render(request, "learning/lay_out.html", context)
    try:
        return redirect(_address(_check(read_board(given))))
    except (BoardError, Withheld) as error:
        context["error"] = str(error)
        return render(request, "learning/lay_out.html", context, status=_status_for(error))


@require_POST
def play_on(request: HttpRequest) -> HttpResponse:
    given = request.POST.get("board", "")
    try:
        position = _check(read_board(given))
    except (BoardError, Withheld) as error:
        context = {"errors": {"board": str(error)}, "given": {"board": given}}
        return render(request, "learning/solver.html", context, status=_status_for(error))
    return redirect("game", start_game(ensure_player(request), position).id)


def _pasted(request: HttpRequest, text: str) -> Position:
    if upload := request.FILES.get("file"):
        return read_board(upload.read(LARGEST_BOARD_BYTES + 1))
    if _NUMBER_ALONE.fullmatch(text[: LARGEST_BOARD_BYTES + 1].strip()):
        return deal(parse_deal_number(text))
    return read_board(text)


def _check(position: Position) -> Position:
    if position.is_won:
        raise BoardError("There are no cards left to play on that board.")
    decline_open_daily(position)
    return position


def _status_for(error: Exception) -> int:
    return 403 if isinstance(error, Withheld) else 400


def _address(position: Position, number: int | None = None, **options: str) -> str:
    subject = {"deal": str(number)} if number else {"board": str(position)}
    return f"{reverse('solver')}?{urlencode(subject | options)}"


def _answer(request: HtmxRequest, position: Position, number: int | None) -> HttpResponse:
    choice = request.GET.get("auto_play")
    auto_play = choice == "on" if choice in ("on", "off") else preferences_of(request).auto_play
    finding = recall(position, auto_play=auto_play)
    context: dict[str, Any] = {"position": position, "number": number, "finding": finding}
    if finding is None or finding.wants_deeper_search or finding.wants_polish(Polish.BEST):
        context["answering"] = ask_for_solution(position, auto_play=auto_play)
        template = "solver_progress" if request.htmx else "solver_waiting"
        return render(request, f"learning/{template}.html", context)
    if request.htmx:
        return HttpResponseClientRefresh()
    context["other_setting"] = _address(position, number, auto_play="off" if auto_play else "on")
    return render(request, "learning/solver_answer.html", context | _line_of(position, finding))


def _line_of(position: Position, finding: Finding) -> dict[str, Any]:
    if not finding.line:
        return {"frames": [frame(position, finding.verdict, None, "The board as given")]}
    frames = line_frames(position, finding.line, auto_play=finding.auto_play)
    boards = [Position.parse(each["board"]) for each in frames]
    return {
        "frames": frames,
        "takes_back": any(map(is_take_back, boards, finding.line)),
        "notation": standard_notation(position, finding.line, auto_play=finding.auto_play),
    }
