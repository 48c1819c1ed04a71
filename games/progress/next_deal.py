"""Where Next leads after a win.

A cookie lists the latest deals that were dealt by difficulty. So the choice belongs to the deal:
it outlasts a reload or a look at another deal, and needs no stored player.
"""

import re
from datetime import timedelta

from django.http import HttpRequest, HttpResponse

from games.engine.catalogue import Difficulty

# progress/next.html reads it by this name, and offline so does js/table/difficulty.js.
COOKIE = "difficulty"
MOST_REMEMBERED = 10
REMEMBERED_FOR = timedelta(days=400)
_MARK = re.compile(rf"((?:{'|'.join(Difficulty)})-([0-9]{{1,7}})\.)")


def mark_of(number: int, difficulty: Difficulty) -> str:
    """A deal's entry in the cookie. No mark is a part of another."""
    return f"{difficulty}-{number}."


def remember_choice(
    request: HttpRequest, response: HttpResponse, number: int, difficulty: Difficulty | None
) -> None:
    """Note that a deal was dealt for its difficulty, or else that it was not."""
    before = request.COOKIES.get(COOKIE, "")
    marks = [mark for mark, marked in _MARK.findall(before) if int(marked) != number]
    if difficulty:
        marks.append(mark_of(number, difficulty))
    after = "".join(marks[-MOST_REMEMBERED:])
    if after != before:
        response.set_cookie(
            COOKIE, after, REMEMBERED_FOR, samesite="Lax", secure=request.is_secure()
        )
