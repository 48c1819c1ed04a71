"""Ways through the site that between them show every template. Each takes a `Walk`."""

from datetime import timedelta
from uuid import uuid4

import time_machine
from django.utils import timezone

from accounts.models import Player
from accounts.players import PLAYER_COOKIE
from games.daily.deals import deal_of
from games.engine.verdicts import Verdict
from games.learning.puzzles import due_puzzles
from games.models import CachedVerdict
from games.play import change_preferences, start_game
from leaderboards.models import Shuffle
from tests.support.board_files import EITHER_WAY
from tests.support.matches import attempt, challenge, finish, league_of, rated, start
from tests.support.playing import make_moves, new_player, press, reloaded, settled_advice
from tests.support.positions import DEAL_1_LOSS, DEAL_4_WIN, board
from tests.support.pseudo_language import pseudo
from tests.support.studied_games import (
    LOSES_TIGHT_SPOT,
    SAVES_TIGHT_SPOT,
    TIGHT_SPOT,
    left_game,
)
from tests.support.tour import furnish, pages_for
from tests.support.uploading import actions, upload_fields
from tests.support.winning import begin_daily, win_daily, win_deal, winning_line


def newcomer(walk):
    visitor = walk.visitor()
    assert "/accounts/login/" in pages_for(visitor)
    assert visitor.see("/manifest.webmanifest").json()["lang"] != "en-GB"
    for number in range(2, 6):
        visitor.see(f"/learn/{number}/")
    visitor.see("/deal/0/", 404)
    visitor.see("/deal/", 400, difficulty="?")
    visitor.partial("/deal/?number=?")
    visitor.see("/leaderboards/deal/", 400, number="?")
    visitor.see("/join/league/none/", 404)
    # By noon in UTC, it is tomorrow somewhere.
    with time_machine.travel(timezone.now().replace(hour=12)):
        visitor.see(f"/daily/{timezone.now().date() + timedelta(days=1)}/")


def furnished_member(walk):
    visitor = walk.visitor()
    arguments = furnish(visitor, walk.jobs.run, name=pseudo)
    assert f"/review/{arguments['game_id']}/" in pages_for(visitor, arguments)
    visitor.send("/accounts/name/", display_name="")
    visitor.send("/settings/", 400, sound="?")
    visitor.send(f"/players/{arguments['player_id']}/report/")
    for number in range(10, 22):
        win_deal(Player.objects.get(user=visitor.session["_auth_user_id"]), number)
    visitor.see("/stats/")


def table(walk):
    player = new_player()
    visitor = walk.visitor(player)

    def look(game, light):
        game = reloaded(game)
        assert f'data-light="{light}"' in visitor.see(f"/games/{game.id}/").text
        visitor.see(f"/games/{game.id}/light/", version=game.version)

    game = make_moves(start_game(player, 1), DEAL_1_LOSS[:1])
    walk.jobs.reachable = False
    look(press(game, "hint"), "unavailable")
    walk.jobs.reachable = True
    look(game, "checking")
    settled_advice(game, walk.jobs.run)
    look(game, "green")
    game.steps.filter(depth=0).update(verdict=Verdict.WINNABLE)
    game.steps.filter(depth=1).update(verdict=Verdict.UNKNOWN, line="", polish=0)
    CachedVerdict.objects.all().delete()
    look(game, "amber")
    visitor.see(f"/review/{game.id}/", 403)
    assert _upload(visitor, game, "KS>h").json()["notice"]
    assert _upload(visitor, game, "undo", version=0, after_silence=False).json()["notice"]
    settled_advice(make_moves(game, DEAL_1_LOSS[1:]), walk.jobs.run)
    look(press(game, "hint"), "red")
    change_preferences(player, light=False)
    look(game, "off")
    change_preferences(player, light=True)

    # A table from version 1, which would abandon that game.
    fields = {"request_id": "a", "version": 0, "deal": 4, "move": str(DEAL_4_WIN[0])}
    visitor.send(f"/games/{uuid4()}/move/", **fields)
    # Moves made offline meet newer ones.
    _upload(visitor, game, "TC>a", version=0, after_silence=True)
    assert not visitor.see("/games/choose/").redirect_chain


def win(walk):
    player = new_player()
    visitor = walk.visitor(player)
    game = make_moves(start_game(player, 4), DEAL_4_WIN)
    visitor.see(f"/games/{game.id}/")
    walk.jobs.run()
    visitor.see(f"/games/{game.id}/")
    visitor.partial(f"/games/{game.id}/score/")
    visitor.partial(f"/games/{game.id}/score/", **{"HX-Trigger": "summary-poll"})
    visitor.partial(f"/leaderboards/rank/{game.id}/")


def daily(walk):
    player = walk.member()
    visitor, stranger = walk.visitor(player), walk.visitor()
    league = league_of(player, walk.member(), name=pseudo("Club"))
    number = deal_of(timezone.now().date())
    game = begin_daily(player)
    visitor.see(f"/games/{game.id}/")
    visitor.see("/deal/1/")
    make_moves(game, winning_line(number))
    walk.jobs.run()
    assert "data-share-text" in visitor.see("/daily/").text
    for path in (f"/games/{game.id}/", f"/leagues/{league.id}/", "/leaderboards/", "/stats/"):
        visitor.see(path)
    stranger.see(f"/review/{game.id}/", 403)
    stranger.see(f"/leaderboards/deal/{number}/")
    guest = win_daily(new_player()).player
    walk.visitor(guest).send("/stats/account-note/")
    practice = make_moves(start_game(player, number), winning_line(number))
    visitor.partial(f"/leaderboards/rank/{practice.id}/")


def study(walk):
    player = new_player()
    visitor = walk.visitor(player)
    game = left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT, player)
    visitor.see("/puzzles/")
    visitor.see(f"/review/{game.id}/")
    walk.jobs.run()
    visitor.see(f"/review/{game.id}/")
    assert visitor.see(f"/review/{game.id}/lines/shortest/").json()["frames"]
    walk.visitor().see(f"/review/{game.id}/")
    puzzle = due_puzzles(player).first()
    for move in ("?", "KS>h", LOSES_TIGHT_SPOT, min(SAVES_TIGHT_SPOT)):
        visitor.send(f"/puzzles/{puzzle.id}/answer/", move=move)
    visitor.see("/puzzles/")

    ending = board("QH KS", "KH")
    walk.jobs.reachable = False
    visitor.see("/solver/", board=ending)
    walk.jobs.reachable = True
    for _ in range(2):
        visitor.see("/solver/", board=ending)
        walk.jobs.run()
    visitor.send("/solver/", board=ending, show="on")
    visitor.send("/solver/", 400, board=EITHER_WAY)
    visitor.send("/solver/", 400, deal="?")
    visitor.send("/solver/lay-out/", 400, board="KS KS")
    imported = visitor.send("/solver/", board=f"{ending}\nKS>a").request["PATH_INFO"]
    walk.jobs.run()
    visitor.see(imported)


def together(walk):
    host, guest = walk.member(), walk.member()
    hosting, invited = walk.visitor(host), walk.visitor(guest)
    hosting.send("/leagues/", 400, name="")
    league = league_of(host, name=pseudo("Friends"))
    walk.visitor().send(f"/join/league/{league.token}/", 400, nickname="!")
    invited.send(f"/join/league/{league.token}/")
    number = league.members.get(player=guest).number
    for change in ("leave", "delete", "new-link", f"members/{number}/hand-over"):
        hosting.see(f"/leagues/{league.id}/{change}/")
    match = challenge(host, within=league.members.get(player=host))
    invited.see("/matches/")
    invited.see(f"/join/match/{match.token}/")
    invited.send(f"/join/match/{match.token}/")
    hosting.see(f"/matches/{match.id}/")
    attempt(match, guest, DEAL_4_WIN[:3])
    game = start(match, host)
    hosting.see(f"/games/{game.id}/")
    hosting.see("/deal/1/")
    make_moves(game, DEAL_4_WIN)
    walk.jobs.run()
    hosting.see(f"/games/{game.id}/")
    hosting.see(f"/matches/{match.id}/")
    for player, moves in ((guest, ()), (host, DEAL_4_WIN[:20])):
        seat = finish(rated(player), moves)
    hosting.see(f"/matches/{seat.match_id}/")
    Shuffle.objects.all().delete()
    hosting.send(f"/matches/{match.id}/rematch/")
    hosting.see(f"/leagues/{league.id}/members/{number}/remove/")
    hosting.send(f"/leagues/{league.id}/members/{number}/remove/")
    invited.see(f"/leagues/{league.id}/", 404)


def _upload(visitor, game, *steps, **values):
    fields = upload_fields(reloaded(game).version, actions(*steps)) | values
    headers = {"X-Player": visitor.cookies[PLAYER_COOKIE].value}
    return visitor.post(f"/games/{game.id}/upload/", fields, headers=headers)
