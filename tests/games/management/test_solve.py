import io
import json
import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from games.engine import Move, deal
from games.engine.notation import standard_notation
from games.engine.rules import wins
from games.engine.solver import solve
from tests.support.board_files import (
    AS_TYPED,
    BOARDS,
    EITHER_WAY,
    EITHER_WAY_AS_COLUMNS,
    EITHER_WAY_AS_ROWS,
    GOOD_BOARDS,
    REFUSED_BOARDS,
    WAYS_OF_SAVING,
)
from tests.support.positions import NEEDS_AUTO_PLAY_OFF

MANAGE = Path(__file__).parents[3] / "manage.py"
TAKE_BACK_FILE = BOARDS / "take-back-fc-solve.txt"


def printed(*arguments):
    output = io.StringIO()
    call_command("solve", *map(str, arguments), stdout=output)
    return output.getvalue()


def answers(*arguments):
    return [json.loads(line) for line in printed("--json", *arguments).splitlines()]


def answer_wins(position, answer):
    return wins(position, map(Move.parse, answer["line"]), auto_play=answer["auto_play"])


@pytest.fixture
def give(monkeypatch):
    return lambda data: monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))


@pytest.fixture
def dead_port():
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield held.getsockname()[1]


@pytest.fixture
def manage(tmp_path, dead_port):
    """The real command, with a database and a broker that do not exist."""
    env = os.environ | {
        "DJANGO_SETTINGS_MODULE": "config.settings",
        "FREECELL_DATA_DIR": str(tmp_path),
        "DATABASE_URL": f"postgres://127.0.0.1:{dead_port}/nothing",
        "REDIS_URL": f"redis://127.0.0.1:{dead_port}",
    }
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda *words: subprocess.Popen(
        [sys.executable, MANAGE, "solve", *words], env=env, **pipes
    )


def test_json_gives_one_object_for_each_position():
    won, lost = answers(1, 11982)
    assert list(won) == list(lost) == ["verdict", "line", "auto_play", "states", "seconds", "board"]
    assert (won["board"], lost["board"]) == (str(deal(1)), str(deal(11982)))
    assert (won["verdict"], won["auto_play"]) == ("winnable", True)
    assert answer_wins(deal(1), won)
    assert (lost["verdict"], lost["line"], lost["states"]) == ("lost", [], 61_643)
    assert lost["seconds"] > 0


def test_answers_come_in_the_order_of_the_inputs(give):
    give(f"{deal(8)}\n\n{deal(7)}\n".encode())
    found = answers(
        5, "--effort", "first", "2-3", "--board", TAKE_BACK_FILE, "#1", "--each", "-", 5
    )
    expected = [*map(deal, (5, 2, 3)), GOOD_BOARDS[TAKE_BACK_FILE.name], *map(deal, (1, 8, 7, 5))]
    assert all(answer_wins(*pair) for pair in zip(expected, found, strict=True))


@pytest.mark.parametrize("name", GOOD_BOARDS)
def test_a_board_is_read_however_it_was_saved(name, give):
    assert answer_wins(GOOD_BOARDS[name], *answers("--board", BOARDS / name))
    for way, save in WAYS_OF_SAVING.items():
        give(save((BOARDS / name).read_text(encoding="utf-8-sig")))
        assert answer_wins(GOOD_BOARDS[name], *answers("--board", "-")), way


@pytest.mark.parametrize("way", ["crlf", "cr", "byte-order mark", "utf-16", "utf-16 unmarked"])
def test_a_list_is_read_however_it_was_saved(way, give):
    give(WAYS_OF_SAVING[way](f"{deal(1)}\n{deal(11982)}\n"))
    assert [answer["verdict"] for answer in answers("--each", "-")] == ["winnable", "lost"]


@pytest.mark.parametrize("row", AS_TYPED, ids=lambda row: row["file"])
def test_a_board_as_typed_is_read_right_or_refused(row):
    try:
        [answer] = answers("--board", BOARDS / "as-typed" / row["file"])
    except CommandError as error:
        outcome = "refuse" if error.returncode == 2 and str(error).isprintable() else error
    else:
        outcome = "read" if answer["board"] == row["board"] else answer["board"]
    assert outcome in row["must"].split(" or ")


def test_flags_say_whether_lines_are_rows_or_columns(tmp_path):
    (path := tmp_path / "board").write_text(EITHER_WAY)
    with pytest.raises(CommandError, match="add --rows or --columns"):
        answers("--board", path)
    assert answers("--board", path, "--rows")[0]["board"] == EITHER_WAY_AS_ROWS
    assert answers(1, "--columns", "--board", path)[1]["board"] == EITHER_WAY_AS_COLUMNS
    with pytest.raises(CommandError, match="not allowed with"):
        answers("--board", path, "--rows", "--columns")


def test_a_person_is_told_what_was_taken_to_be_in_the_cells_and_at_home(give):
    give(b"Free: KD\n: KS QD")
    assert (
        "In the free cells: King of diamonds. At home, up to and including: King of clubs, "
        "Jack of diamonds, King of hearts, Queen of spades."
    ) in printed("--board", "-")
    assert "The free cells are empty. No card is at home." in printed(1)


def test_without_auto_play_every_move_is_listed():
    [answer] = answers(1, "--no-auto-play")
    assert answer["auto_play"] is False
    assert sum(move.endswith(">h") for move in answer["line"]) >= 52
    assert answer_wins(deal(1), answer)


def test_take_backs_and_cells_can_be_withheld():
    assert answers("--board", TAKE_BACK_FILE, "--no-take-backs")[0]["verdict"] == "lost"
    found = answers("163-164", "--cells", 0, "--no-take-backs")
    assert [answer["verdict"] for answer in found] == ["lost", "winnable"]


def test_the_best_effort_searches_more_for_a_shorter_line():
    [first], [best] = answers(1), answers(1, "--effort", "best")
    assert len(best["line"]) < len(first["line"])
    assert best["states"] > first["states"]
    assert answer_wins(deal(1), best)


def test_a_person_gets_the_board_the_verdict_and_the_line():
    line = solve(deal(1)).line
    text = " ".join(printed(1).split())
    assert ": JD KD 2S 4C 3S 6D 6S" in text
    assert f"Winnable in {len(line)} moves with auto-play on" in text
    assert standard_notation(deal(1), line, auto_play=True) in text


def test_a_person_is_told_when_auto_play_must_be_off(give):
    give(str(NEEDS_AUTO_PLAY_OFF).encode())
    assert "with auto-play off" in printed("--board", "-")


def test_many_positions_get_a_summary_that_names_those_not_won():
    lost, summary, *_ = printed("11951-12000").splitlines()
    assert lost.startswith("Deal 11982: Lost")
    assert summary == "50 positions: 49 winnable, 1 lost, 0 unknown."


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give a deal"),
        (["0"], "1 to 1,000,000"),
        (["-5"], "1 to 1,000,000"),
        (["1", "1-1000001"], "no deal 1000001"),
        (["9" * 5_000], "not a deal number"),
        (["1\n2\0"], "not a deal number"),
        (["9-3"], "lower number to the higher"),
        (["1", "--cells", "5"], "--cells"),
        (["1", "--effort", "most"], "--effort"),
        (["1", "--fast"], "--fast"),
        (["--board"], "--board"),
        (["--board", "no\nwhere"], "No such file"),
        (["--each", BOARDS], "directory"),
        (["--each", os.devnull], "no boards"),
        (["--board", "/dev/zero"], "10 KB"),
        (["--board", "-", "--each", "-"], "only once"),
        (["--board", TAKE_BACK_FILE, "--cells", "3"], "--cells is 3"),
        *((["--board", BOARDS / name], card) for name, card in REFUSED_BOARDS.items()),
    ],
)
def test_bad_input_is_refused_in_one_line(arguments, cause):
    with pytest.raises(CommandError) as refusal:
        printed(*arguments)
    assert refusal.value.returncode == 2
    assert cause in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_bad_line_in_a_list_is_named(give):
    give(f"{deal(1)}\n\n{str(deal(2)).replace('7D', 'QX')}\n".encode())
    with pytest.raises(CommandError, match=r"Standard input, line 3: .*QX"):
        printed("--each", "-")


@pytest.mark.parametrize("option", ["--board", "--each"])
def test_a_spreadsheet_is_refused(give, option):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("xl/sheet.xml", "<c>7D</c>" * 52)
    give(file.getvalue())
    with pytest.raises(
        CommandError, match="Standard input: That file is not plain text"
    ) as refusal:
        printed(option, "-")
    assert refusal.value.returncode == 2


@pytest.mark.parametrize("arguments", [("1", "0"), ("1", "--cells", "x")])
def test_the_process_refuses_with_status_2_before_printing_anything(manage, arguments):
    process = manage(*arguments)
    output, errors = process.communicate()
    assert (process.returncode, output, errors.count("\n")) == (2, "", 1)


def test_the_process_needs_no_services_and_stops_quietly_when_its_reader_does(manage):
    with manage("11982-1000000", "--json") as process:
        assert json.loads(process.stdout.readline())["verdict"] == "lost"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 0)
