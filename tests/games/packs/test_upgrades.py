"""Packs in games that the first release stored, in backups, and on the way back."""

import pytest
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command

from accounts.models import Player, User
from core.backups import restore, write_backup
from games.learning import jobs as learning_jobs
from games.models import Game, Pack, Review, Step
from games.packs.jobs import pack_games
from games.play import start_game
from games.players.export import export_json
from tests.support import stored_data as stored
from tests.support.packing import as_read, packed, renumbered, rows_of
from tests.support.playing import new_player
from tests.support.studied_games import LOSES_TIGHT_SPOT, TIGHT_SPOT, left_game, open_review

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.both_ways]


def test_the_first_releases_games_are_packed_backed_up_and_restored(client, run_jobs):
    def everything():
        games = {game.id: as_read(game) for game in Game.objects.all()}
        games["outlooks"] = Review.objects.get(is_ready=True).outlooks
        return games, ["".join(export_json(each)) for each in Player.objects.order_by("id")]

    with stored.BACKUP.open("rb") as backup:
        restore(backup)
    ContentType.objects.clear_cache()
    open_review(client, Game.objects.filter(status="won", kind="ordinary").first())
    run_jobs()
    before, lines = everything(), []
    pack_games()
    run_jobs()
    assert Pack.objects.count() == Game.objects.exclude(status="playing").count() > 0

    write_backup(lines.append)
    for model in (Player, User):
        model.objects.all().delete()
    restore(lines)
    ContentType.objects.clear_cache()
    assert everything() == before


def test_going_back_unpacks_every_game(client, run_jobs, monkeypatch):
    games = kept, displaced = [left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT) for _ in range(2)]
    for game in games:
        open_review(client, game)
    run_jobs()
    rows = [rows_of(game) for game in games]
    other = start_game(new_player(), 1)
    for game in games:
        packed(game)
    Step.objects.create(id=rows[1][0]["id"], game=other, on_line=False)  # As after a restore.
    half_done = Review.objects.create(game=left_game(TIGHT_SPOT, LOSES_TIGHT_SPOT))
    monkeypatch.setattr(learning_jobs, "TURN_SECONDS", 0)
    learning_jobs.work_on_review(str(half_done.pk))

    try:
        call_command("migrate", "games", "0008", verbosity=0)
    finally:
        call_command("migrate", verbosity=0)

    assert rows_of(kept) == rows[0]
    assert renumbered(rows_of(displaced)) == renumbered(rows[1])
    assert len(open_review(client, displaced).context["story"].losing) == 1
    assert Review.objects.get(pk=half_done.pk).steps_done == 0
    assert start_game(new_player(), 2).step.id > displaced.steps.latest("id").id
