"""The quick reads and writes must agree with the ORM."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from core.db import rows
from games.models import CachedVerdict, Event, Game, Step
from games.play import start_game
from tests.support.members import assert_bands_count_the_standings, member, record
from tests.support.playing import make_moves, new_player
from tests.support.positions import DEAL_4_WIN

pytestmark = [pytest.mark.django_db, pytest.mark.both_ways]


def values(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


@pytest.fixture
def game():
    return make_moves(start_game(new_player(sound=True), 4), DEAL_4_WIN[:2])


def test_a_row_with_a_key_of_its_own_is_stored_once():
    first, second = (CachedVerdict(key="same", verdict=each) for each in ("lost", "unknown"))
    assert (rows.insert_if_new(first), rows.insert_if_new(second)) == (True, False)
    assert values(rows.again(second)) == values(CachedVerdict.objects.get()) == values(first)


@pytest.mark.parametrize("model", [Player, Game, Step, Event])
def test_a_row_is_read_as_the_orm_reads_it(game, model):
    expected = model.objects.order_by("pk").last()
    found = rows.find(model, id=expected.pk, lock=True)
    assert repr(values(found)) == repr(values(expected))


def test_all_that_a_win_changes_is_saved(game):
    won = make_moves(game, DEAL_4_WIN[2:])
    assert values(Game.objects.get()) == values(won)


def test_conditions_are_all_applied_and_text_stays_text(game):
    step = game.step
    assert rows.find(Step, id=step.id, on_line=False) is None
    assert rows.find(Step, id=step.id, move="' OR '' = '") is None
    assert not rows.update(step, {"line": "changed"}, depth=step.depth + 1)
    assert rows.update(step, {"line": "%s'"}, depth=step.depth, on_line=True)
    assert list(Step.objects.exclude(line="").values_list("id", "line")) == [(step.id, "%s'")]


def test_moves_and_wins_are_saved_without_returning_where_sqlite_lacks_it(game, monkeypatch):
    if connection.vendor == "sqlite":  # as Django finds it before 3.35
        monkeypatch.setattr(connection.features, "can_return_columns_from_insert", False)
    earlier = game.step.id
    with CaptureQueriesContext(connection) as queries:
        moved = make_moves(game, DEAL_4_WIN[2:3])
        winner = member()
        record(winner, score=700)
        record(winner, deal=618)
    assert_bands_count_the_standings()
    assert moved.step.id == Step.objects.latest("id").id != earlier
    assert any("RETURNING" in query["sql"] for query in queries) == (connection.vendor != "sqlite")
