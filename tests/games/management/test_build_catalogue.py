from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.engine import catalogue
from games.engine.catalogue import Entry


def build(deals, path):
    call_command("build_catalogue", deals, output=path, stdout=StringIO())
    return catalogue.parse_entries(path.read_text())


def test_the_shipped_catalogue_is_what_the_command_makes(tmp_path):
    build("11975-11990", tmp_path / "new.tsv")
    built = build("1-100", tmp_path / "new.tsv")
    numbers = [*range(1, 101), *range(11975, 11982), *range(11983, 11991)]
    assert built == [catalogue.entry(number) for number in numbers]


@pytest.mark.parametrize(("number", "cells"), [(12284, 1), (19671, 2)])
def test_wins_that_only_the_deep_search_finds_are_counted(tmp_path, number, cells):
    [built] = build(str(number), tmp_path / "new.tsv")
    assert (built, built.cells) == (catalogue.entry(number), cells)


def test_a_range_replaces_only_its_own_deals(tmp_path):
    path = tmp_path / "old.tsv"
    path.write_text(catalogue.format_entries([Entry(1, 999, 4), Entry(2, 999, 4)]))
    assert build("2", path) == [Entry(1, 999, 4), catalogue.entry(2)]


@pytest.mark.parametrize("text", ["My notes", "number\tpar\tcells\n1\t2\n", "é"])
def test_another_kind_of_file_is_left_alone(tmp_path, text):
    path = tmp_path / "notes.txt"
    path.write_text(text)
    with pytest.raises(CommandError, match="not a catalogue"):
        build("1", path)
    assert path.read_text() == text


def test_a_bad_range_or_path_is_refused(tmp_path):
    with pytest.raises(CommandError, match="ends at deal 32,000"):
        build("1-32001", tmp_path / "new.tsv")
    with pytest.raises(CommandError, match="No such file"):
        build("1", tmp_path / "missing" / "new.tsv")
