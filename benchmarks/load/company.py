"""Seating the mixed load's members, daily players, league and races, through the site's forms."""

import json
from dataclasses import asdict, dataclass
from itertools import count
from uuid import uuid4

from games.engine import solver
from tests.support.production import HOST, proxy_headers
from tests.support.stack import Stack
from tests.support.web_player import over_http
from tests.support.web_visitor import WebVisitor

# One player in so many is each. The daily's players are members, and all in one league.
MEMBERS, DAILY_PLAYERS, LEAGUE_READERS, RACERS = 2, 5, 20, 10

_numbers = count(1)


@dataclass
class Part:
    """What benchmarks/load/players.py needs to take over a visitor."""

    cookies: dict[str, str]
    table: str = ""  # the address of a game that is under way
    commands: tuple[str, ...] = ()
    wins_the_daily: bool = False
    races: bool = False
    league: str = ""


def seat_company(stack: Stack, players: int) -> list[dict[str, object]]:
    """The parts of the first players. The rest are guests, as in the plain mix."""
    members = [_member(stack) for _ in range(players // MEMBERS)]
    daily_players = members[: players // DAILY_PLAYERS]
    league = _league_of(daily_players)
    parts = [_a_move_from_winning(each) for each in daily_players]
    parts += [Part(each.cookies) for each in members[len(parts) :]]
    for part in parts[: players // LEAGUE_READERS]:
        part.league = league
    for _ in range(players // RACERS // 2):
        parts += _race(_visitor(stack), _visitor(stack))
    return [asdict(part) for part in parts]


def _visitor(stack: Stack) -> WebVisitor:
    visitor = WebVisitor(over_http(f"http://127.0.0.1:{stack.web.port}"), f"https://{HOST}")
    visitor.headers |= proxy_headers(f"2001:db8:ffff:{next(_numbers):x}::1")
    return visitor


def _member(stack: Stack) -> WebVisitor:
    visitor, name = _visitor(stack), f"Player {next(_numbers)}"
    visitor.go("/accounts/signup/")
    address, password = f"{uuid4().hex}@example.com", uuid4().hex
    _press(visitor, "Sign up", display_name=name, email=address, password1=password)
    return visitor


def _league_of(members: list[WebVisitor]) -> str:
    owner, *others = members
    owner.go("/leagues/")
    _press(owner, "Create", name="The load")
    for member in others:
        member.go(owner.reply.data("invite"))
        _press(member, "Join")
    return str(owner.path)


def _a_move_from_winning(member: WebVisitor) -> Part:
    member.go("/daily/")
    _press(member, "Start")
    *earlier, last = _winning_moves(member)
    actions = [{"action": "move", "request_id": uuid4().hex, "move": move} for move in earlier]
    sent = {"version": member.version, "actions": json.dumps(actions), "signal": "here"}
    assert member.post(f"{member.url}upload/", **sent).status == 200
    return Part(member.cookies, member.url, (last,), wins_the_daily=True)


def _race(host: WebVisitor, guest: WebVisitor) -> list[Part]:
    host.go("/matches/")
    host.submit_to("/matches/", has_light="on")
    guest.go(host.reply.data("invite"))
    _press(guest, "Join")
    parts = []
    for racer in (host, guest):
        racer.submit_to(f"{racer.path}start/")
        commands = _winning_moves(racer)
        parts.append(Part(racer.cookies, racer.url, commands, races=True))
    return parts


def _winning_moves(visitor: WebVisitor) -> tuple[str, ...]:
    visitor.open(visitor.path)
    return tuple(map(str, solver.solve(visitor.position).line))


def _press(visitor: WebVisitor, start: str, **fields: str) -> None:
    labels = (label for form in visitor.page.forms for label in form.buttons)
    visitor.submit(next(label for label in labels if label.startswith(start)), **fields)
