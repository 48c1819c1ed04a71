import gzip
import json
import stat

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import Player
from core.backups import BackupError, restore, write_backup
from games.models import Game
from games.play import start_game
from tests.support.server import manage
from tests.support.stored_data import BACKUP

LINES = BACKUP.read_bytes().splitlines(keepends=True)


def run(*arguments, **options):
    done = manage(*arguments, **options)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def tables(backup):
    """Each table's rows, in no order, because the databases sort text differently."""
    found = {}
    for value in map(json.loads, backup.splitlines()[1:-1]):
        if isinstance(value, dict):
            rows = found[value["table"]] = set()
        else:
            rows.add(json.dumps(value, sort_keys=True))
    return found


def test_moving_from_sqlite_to_postgres_loses_nothing(postgres, tmp_path):
    file = tmp_path / "freecell.jsonl.gz"
    run("restore", BACKUP, data_dir=tmp_path)
    run("backup", file, data_dir=tmp_path)
    on_postgres = {"data_dir": tmp_path, "DATABASE_URL": postgres.new_database()}
    run("restore", "-", stdin=file.read_bytes(), **on_postgres)

    before = tables(gzip.decompress(file.read_bytes()))
    assert tables(run("backup", "-", **on_postgres)) == before
    assert len(before["games_event"]) > 100
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


@pytest.mark.both_ways
def test_a_backup_shows_one_instant_and_does_not_stop_play(transactional_db):
    start_game(Player.objects.create(), 1)
    lines = []

    def write(line):
        if b'"table":"games_game"' in line:
            other = connection.copy()
            with other.cursor() as cursor:
                cursor.execute("UPDATE games_game SET deal_number = 31465")
            other.close()
        lines.append(line)

    write_backup(write)
    assert Game.objects.get().deal_number == 31465
    [game] = tables(b"".join(lines))["games_game"]
    assert 31465 not in json.loads(game)


def test_a_database_with_players_is_never_overwritten(db):
    Player.objects.create()
    with pytest.raises(BackupError, match="has players in it"):
        restore(LINES)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "not a backup"),
        (b"[1]\n", "not a backup"),
        (b"SQLite format 3\0\xff", "not a backup"),
        (LINES[0].replace(b'["games","', b'["games","9'), "needs migration games.9"),
    ],
    ids=["empty", "other JSON", "a database", "a later version's"],
)
def test_what_cannot_be_restored_is_named(db, tmp_path, content, cause):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("restore", tmp_path / "file")


@pytest.mark.both_ways
@pytest.mark.parametrize("damage", ["cut", "cut gzip", "row missing", "last row", "altered"])
def test_a_damaged_backup_restores_nothing(transactional_db, tmp_path, damage):
    lines = []
    start_game(Player.objects.create(), 1)
    write_backup(lines.append)
    Player.objects.all().delete()
    players = next(n for n, line in enumerate(lines) if b'"table":"accounts_player"' in line)
    last = max(n for n, line in enumerate(lines) if line.startswith(b"["))
    content = {
        "cut": b"".join(lines[:-1]),
        "cut gzip": gzip.compress(b"".join(lines))[:-4],
        "row missing": b"".join(lines[: players + 1] + lines[players + 2 :]),
        # No foreign key notices these two.
        "last row": b"".join(lines[:last] + lines[last + 1 :]),
        "altered": b"".join(lines).replace(b'"ordinary"', b'"pasted"'),
    }
    (tmp_path / "file").write_bytes(content[damage])
    with pytest.raises(CommandError, match="damaged, and nothing was restored"):
        call_command("restore", tmp_path / "file")
    assert not Player.objects.exists()
    assert not Game.objects.exists()


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_a_file_that_cannot_be_opened_is_named(db, tmp_path, command):
    with pytest.raises(CommandError, match="No such file or directory"):
        call_command(command, tmp_path / "missing/file")
