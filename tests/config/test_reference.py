"""docs/reference.md lists what is public. It must match the code, both ways."""

import re
from uuid import uuid4

from django.core.management import BaseCommand, get_commands, load_command_class
from django.urls import is_valid_path

import games.engine
from tests.support.processes import ROOT


def rows(heading):
    """For each row of that section's table, the code spans in each of its cells."""
    page = (ROOT / "docs/reference.md").read_text()
    section = page.split(f"## {heading}\n")[1].split("\n## ")[0]
    lines = [line for line in section.splitlines() if line.startswith("| `")]
    return [[re.findall(r"`(.+?)`", cell) for cell in line.split("|")[1:]] for line in lines]


def listed(heading):
    return {name for row in rows(heading) for name in row[0]}


def test_every_route_exists():
    routes = {route.replace("ID", str(uuid4())) for route in listed("Routes")}
    assert {route for route in routes if not is_valid_path(route)} == {"/healthz", "/metrics"}


def test_commands_and_their_options():
    def options(command):
        return {
            name
            for action in command.create_parser("", "")._actions
            for name in action.option_strings
        }

    actual = {
        name: options(load_command_class(app, name)) - options(BaseCommand())
        for name, app in get_commands().items()
        if app in ("accounts", "config", "core", "games", "leaderboards")
        and name != "migrate"  # Django's, with Django's options
    }
    documented = {
        name: {word for word in words if word.startswith("--")}
        for [name], words, *_ in rows("Commands")
    }
    assert documented == actual


def test_variables():
    sources = [ROOT / "config/settings.py", ROOT / "config/environment.py"]
    caddyfile = (ROOT / "deploy/Caddyfile").read_text()
    text = "".join(path.read_text() for path in sources)
    read = set(re.findall(r'"(FREECELL_[A-Z_]+|DATABASE_URL|REDIS_URL)"', text))
    read |= set(re.findall(r"\{\$(\w+)", caddyfile))
    assert {name for name in listed("Variables") if "_CLIENT_" not in name} == read


def test_what_the_engine_exports():
    assert listed("Python") == set(games.engine.__all__)
