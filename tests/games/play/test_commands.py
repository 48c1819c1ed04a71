from uuid import uuid4

import pytest
from django.db import connection
from django.http import Http404
from django.test.utils import CaptureQueriesContext

from games.engine import Move, deal
from games.models import Event, Game
from games.play import (
    Action,
    Command,
    Refused,
    Report,
    Signal,
    Stale,
    WouldAbandon,
    advise,
    apply_command,
    change_preferences,
    commands,
    hear,
    start_game,
)
from tests.support.playing import make_moves, new_player, press, reloaded
from tests.support.positions import DEAL_4_WIN, board

pytestmark = pytest.mark.django_db


@pytest.fixture
def game():
    return start_game(new_player(), 4)


def stored(game):
    return (list(Game.objects.values()), list(Event.objects.values()), list(game.steps.values()))


def test_the_known_win_of_deal_4_scores_three_stars(game, time_machine):
    time_machine.move_to("2026-06-01 12:00Z", tick=False)
    for move in DEAL_4_WIN:
        game = press(game, "move", move)
        time_machine.shift(2)
    tally = reloaded(game).tally(par=37)
    assert (game.status, tally.moves, tally.seconds) == ("won", 37, 72)
    assert (tally.score, tally.stars) == (1000 - 74 - 14 + 100, 3)
    with pytest.raises(Refused, match="over"):
        press(game, "undo")


def test_a_repeated_request_changes_nothing(game):
    command = Command(Action.MOVE, "once", 0, DEAL_4_WIN[0])
    apply_command(game.player, game.id, command)
    before = stored(game)
    assert apply_command(game.player, game.id, command).moves == 1
    assert apply_command(game.player, game.id, Command(Action.UNDO, "once", 1)).moves == 1
    assert stored(game) == before


def test_stale_illegal_and_foreign_commands_change_nothing(game):
    make_moves(game, DEAL_4_WIN[:1])
    before = stored(game)
    with pytest.raises(Stale) as stale:
        apply_command(game.player, game.id, Command(Action.UNDO, "old tab", 0))
    assert stale.value.game.version == 1
    with pytest.raises(Http404):
        apply_command(new_player(), game.id, Command(Action.UNDO, "stranger", 1))
    for action, move in [("move", "KS>h"), ("move", None), ("redo", None), ("finish", None)]:
        with pytest.raises(Refused):
            press(game, action, move)
    assert stored(game) == before


def test_redo_lasts_until_a_different_move_and_refunds_nothing(game):
    make_moves(game, DEAL_4_WIN[:3])
    press(game, "undo")
    press(game, "undo")
    game = press(game, "move", DEAL_4_WIN[1])
    assert game.redoable == 1
    game = press(game, "redo")
    assert (game.moves, game.undos, game.redoable) == (3, 2, 0)
    press(game, "undo")
    assert press(game, "move", DEAL_4_WIN[3]).redoable == 0


def test_restart_keeps_the_clock_and_counts_every_move_as_an_undo(game, time_machine):
    time_machine.move_to("2026-06-01 12:00Z", tick=False)
    make_moves(game, DEAL_4_WIN[:5])
    time_machine.shift(12)
    game = press(game, "restart")
    assert game.position == deal(4)
    assert (game.moves, game.undos, game.redoable, game.tally(None).seconds) == (0, 5, 0, 12)


def test_an_undone_card_is_not_sent_home_again_and_redo_keeps_its_setting():
    game = start_game(new_player(), board("QS KS", "QH KH"))
    after = press(game, "move", "KS>a").position
    assert press(game, "undo").position == board("QS KS", "QH KH")
    change_preferences(game.player, auto_play=False)
    assert press(game, "redo").position == after == board("-", "QH KH", cells="KS - - -")


def test_finish_is_free():
    game = press(start_game(new_player(auto_play=False), board("QS KS")), "move", "KS>a")
    game = press(game, "finish")
    assert (game.status, game.moves) == ("won", 1)


def test_the_clock_starts_with_the_first_move_and_stops_for_pauses(game, time_machine):
    def after(seconds, signal):
        time_machine.shift(seconds)
        return hear(game.player, game.id, Report(signal))[0].tally(None).seconds

    time_machine.move_to("2026-06-01 12:00Z", tick=False)
    assert [after(5, Signal.RESUME), after(5, Signal.HERE)] == [0, 0]
    press(game, "move", DEAL_4_WIN[0])
    assert [after(20, Signal.HERE), after(600, Signal.HERE)] == [20, 50]
    assert [after(5, Signal.PAUSE), after(5, Signal.HERE), after(5, Signal.HERE)] == [55, 55, 55]
    press(game, "undo")
    assert after(3, Signal.HERE) == 58


@pytest.mark.parametrize(
    ("spoiler", "in_the_dark"),
    [(None, True), ("hint", False), ("peek", False), ("peek from an account", False)],
)
def test_in_the_dark_means_never_lit_and_never_asked(spoiler, in_the_dark):
    player = new_player()
    game = start_game(player, 4)
    change_preferences(player, light=False)
    make_moves(game, DEAL_4_WIN[:2])
    if spoiler == "hint":
        press(game, "hint")
    if spoiler == "peek":
        change_preferences(player, light=True)
    if spoiler == "peek from an account":
        player.stored_preferences = {}
        player.save()
        advise(reloaded(game))
    change_preferences(player, light=False)
    game = make_moves(game, DEAL_4_WIN[2:])
    assert (game.in_the_dark, game.lit_throughout) == (in_the_dark, False)


def test_leaving_a_started_game_needs_agreement(game):
    press(game, "move", DEAL_4_WIN[0])
    with pytest.raises(WouldAbandon):
        start_game(game.player, 5)
    with pytest.raises(Stale):
        start_game(game.player, 4, abandon=game.id)
    start_game(game.player, board("QS KS"))
    assert reloaded(game).is_playing
    next_id = uuid4()
    for _ in range(2):
        assert start_game(game.player, 5, game_id=next_id, abandon=game.id).id == next_id
    assert reloaded(game).status == "abandoned"
    with pytest.raises(Http404):
        start_game(new_player(), 5, game_id=next_id)


def test_a_game_with_only_a_hint_is_set_aside_without_asking(game):
    press(game, "hint")
    start_game(game.player, 5)
    assert reloaded(game).status == "set_aside"


def test_a_full_log_refuses_more(game, monkeypatch):
    monkeypatch.setattr(commands, "MOST_EVENTS", 2)
    make_moves(game, DEAL_4_WIN[:2])
    with pytest.raises(Refused, match="2 actions at most"):
        press(game, "undo")


def test_a_move_makes_the_same_few_queries_late_in_a_game(game):
    def queries_for(move, version):
        with CaptureQueriesContext(connection) as queries:
            command = Command(Action.MOVE, uuid4().hex, version, Move.parse(move))
            apply_command(game.player, game.id, command)
        return len([query for query in queries if "SAVEPOINT" not in query["sql"]])

    card = deal(4).columns[0][-1]
    counts = [queries_for(f"{card}>{'ab'[version % 2]}", version) for version in range(60)]
    assert set(counts[1:]) == {5}
