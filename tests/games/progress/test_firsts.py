"""What a win earned is stored as codes, though earlier versions stored English."""

import json
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from core.backups import restore
from games.models import Progress, Result
from games.players.export import export_json
from games.progress.firsts import ENGLISH
from games.progress.jobs import complete_result
from games.progress.milestones import RANKS, firsts_between
from games.progress.summary import summary_for
from tests.support.playing import new_player
from tests.support.stored_data import BACKUP
from tests.support.winning import win_deal

pytestmark = pytest.mark.django_db

MIGRATION = import_module("games.migrations.0012_firsts_as_codes")
IN_CODES = [{"kind": kind, "name": code} for kind, code in ENGLISH]
IN_ENGLISH = [{"kind": kind, "name": name} for (kind, _), name in ENGLISH.items()]
UNKNOWN = [
    {"kind": kind, "name": "Frost"} for kind in ("record", "milestone", "rank", "unlock", "prize")
]


def won_with(firsts):
    game = win_deal(new_player(), 617, undos=1)
    Result.objects.filter(game=game).update(firsts=firsts, steady_light=False)
    return game


def shown(game):
    return [earning.title for earning in summary_for(game).earnings]


def stored():
    return list(Result.objects.order_by("pk").values_list("firsts", flat=True))


def exported(player):
    return json.loads("".join(export_json(player)))["results"]


def test_all_that_a_win_can_earn_has_its_english_for_the_export():
    totals = ["stars", "longest_daily_streak", "longest_win_streak", "won"]
    totals += ["best_seconds", "fewest_moves", "steady_lights", "dark_wins"]
    earned = {("rank", RANKS[0].code)}
    for rank in RANKS:
        after = Progress(**dict.fromkeys(totals, 100), table_solved=rank.solved)
        for before in Progress(), Progress(won=1):
            earned |= {(each["kind"], each["name"]) for each in firsts_between(before, after)}
    assert earned == set(ENGLISH)


def test_english_from_a_process_of_the_version_before_shows_as_its_codes_do():
    titles = shown(won_with(IN_ENGLISH))
    assert titles == shown(won_with(IN_CODES))
    assert {"New record: best time", "New rank: Master", "Unlocked: Plum table"} < set(titles)


def test_a_win_that_the_version_before_recorded_is_completed_by_this_one():
    game = win_deal(new_player(), 4)
    Result.objects.update(firsts=[{"kind": "milestone", "name": "First win"}], steady_light=False)
    Progress.objects.update(steady_lights=0)
    complete_result(str(game.pk))
    assert [first["name"] for first in stored()[0]] == ["First win", "steady_light"]
    assert shown(game) == ["Your first win", "Steady light"]


def test_a_name_that_is_not_known_is_shown_as_it_was_stored():
    titles = ["Frost", "Frost", "New rank: Frost", "Unlocked: Frost", "Frost"]
    assert shown(won_with(UNKNOWN)) == titles


@pytest.mark.parametrize("firsts", [IN_CODES, IN_ENGLISH])
def test_the_export_gives_the_english(firsts):
    assert exported(won_with(firsts + UNKNOWN).player)[0]["firsts"] == IN_ENGLISH + UNKNOWN


@pytest.mark.both_ways
@pytest.mark.django_db(transaction=True)
def test_the_migration_loses_nothing_either_way(monkeypatch):
    monkeypatch.setattr(MIGRATION, "RESULTS_AT_A_TIME", 2)
    odd = [[], UNKNOWN, ["Best time", {"name": "Master"}, {"kind": [], "name": 1}], {"a": 1}]
    known = len(MIGRATION.ENGLISH)
    english = [IN_ENGLISH[:known] + UNKNOWN, *odd, *[IN_ENGLISH[:2]] * 3]
    codes = [IN_CODES[:known] + UNKNOWN, *odd, *[IN_CODES[:2]] * 3]
    for firsts in codes:
        won_with(firsts)
    try:
        call_command("migrate", "games", "0011", verbosity=0)
        assert stored() == english
    finally:
        call_command("migrate", verbosity=0)
    assert stored() == codes


@pytest.mark.both_ways
def test_the_migration_writes_rows_that_are_alike_together():
    for firsts in [IN_ENGLISH[:1], IN_CODES[:1], []] * 3:
        won_with(firsts)
    with CaptureQueriesContext(connection) as queries:
        MIGRATION.renaming(MIGRATION.CODES)(apps, None)
    assert [query["sql"].split()[0] for query in queries] == ["SELECT", "UPDATE", "SELECT"]


@pytest.mark.both_ways
@pytest.mark.django_db(transaction=True)
def test_an_old_backup_is_restored_to_codes_and_exported_as_it_was():
    lines = BACKUP.read_bytes().splitlines(keepends=True)
    values = [json.loads(line) for line in lines]
    start = next(n for n, line in enumerate(lines) if b'"table":"games_result"' in line)
    restore(lines)
    ContentType.objects.clear_cache()
    column = values[start]["columns"].index("firsts")
    before = [row[column] for row in values[start + 1 : start + 1 + Result.objects.count()]]

    assert all(first in IN_CODES for firsts in stored() for first in firsts)
    results = [row for player in Player.objects.order_by("pk") for row in exported(player)]
    assert [row["firsts"] for row in results] == before != []
