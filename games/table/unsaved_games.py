"""Unsaved games: deals on the table with no move yet, which have no `Game` row."""

from uuid import UUID, uuid4

from django.http import Http404, HttpRequest, HttpResponse

from accounts.models import Player
from games.daily.deals import open_dailies
from games.deals import random_deal
from games.engine import catalogue
from games.engine.deals import deal, parse_deal_number
from games.models import Game
from games.play import game_for, game_in_progress

COOKIE = "deal"


def unsaved_game(player: Player | None, number: int, game_id: UUID | None = None) -> Game:
    """It has its id already, so that a first move can safely be sent twice."""
    board = str(deal(number))
    game = Game(id=game_id or uuid4(), deal_number=number, opening_board=board, board=board)
    game.player = player or Player()
    return game


def stored_or_unsaved(player: Player | None, game_id: UUID, number: int | None) -> Game:
    """The game that an open table should show: its own, or its deal as begun in another tab."""
    try:
        return game_for(player, game_id)
    except Http404:
        if number is None:
            raise
    current = game_in_progress(player)
    if current and current.deal_number == number:
        return current
    return unsaved_game(player, number, game_id)


def front_page_deal(request: HttpRequest) -> int:
    """The front page's deal, which stays the same from one reload to the next."""
    dailies = open_dailies()
    try:
        number = parse_deal_number(request.COOKIES.get(COOKIE, ""))
    except ValueError:
        return random_deal(avoid=dailies)
    is_fit = catalogue.entry(number) and number not in dailies
    return number if is_fit else random_deal(avoid=dailies)


def remember_deal(request: HttpRequest, response: HttpResponse, number: int) -> None:
    secure = request.is_secure()
    response.set_cookie(COOKIE, str(number), httponly=True, samesite="Lax", secure=secure)


def forget_deal(request: HttpRequest, response: HttpResponse, number: int) -> None:
    if request.COOKIES.get(COOKIE) == str(number):
        response.delete_cookie(COOKIE, samesite="Lax")
