"""Ties that import-linter cannot see: templates, jobs, and kinds of game compared by name."""

import re
import tomllib

import pytest
from django.conf import settings

from tests.support.processes import ROOT

LINTER = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
LAYERS = {
    each.get("containers", [""])[0]: [layer.split(" | ") for layer in each["layers"]]
    for each in LINTER["contracts"]
    if each["type"] == "layers"
}
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text()
    for package in LINTER["root_packages"]
    for path in (ROOT / package).rglob("*.py")
}
TEMPLATES = {
    path.relative_to(ROOT / "templates").as_posix(): path.read_text()
    for path in (ROOT / "templates").rglob("*.*")
}
# Any other folder of templates is named for its package in `games`.
OWNERS = {
    **dict.fromkeys(["account", "accounts", "allauth", "mfa", "socialaccount"], "accounts"),
    "help": "games.pages",
    **dict.fromkeys(["leaderboards", "leagues", "matches"], "leaderboards"),
    "site": "core",
}
# By Django's convention the project supplies these, to apps that know nothing of it.
SUPPLIED = {"base.html", "413.html", "429.html"}
NOT_SHIPPED = {"benchmarks", "tests", "translating"}


def owner_of(template):
    folder, slash, _ = template.partition("/")
    return OWNERS.get(folder, f"games.{folder}") if slash else "config"


def depth(name, container):
    [found] = [index for index, layer in enumerate(LAYERS[container]) if name in layer]
    return found


def may_use(user, used):
    (app, topic, *_), (other_app, other_topic, *_) = (
        f"{each}.".split(".") for each in (user, used)
    )
    if app != other_app:
        return depth(app, "") < depth(other_app, "")
    return app != "games" or topic == other_topic or depth(topic, app) < depth(other_topic, app)


def upward_ties(owner, text):
    """The templates that a template or a module names, and the tags it loads, from above it."""
    libraries = settings.TEMPLATES[0]["OPTIONS"]["libraries"]
    named = set(re.findall(r"""["']([\w/]+\.(?:html|txt))["']""", text)) & TEMPLATES.keys()
    loaded = " ".join(re.findall(r"{% load (.*?) %}", text)).split()
    used = {name: owner_of(name) for name in named - SUPPLIED}
    used |= {name: libraries[name] for name in loaded if name in libraries}
    return sorted(name for name, its_owner in used.items() if not may_use(owner, its_owner))


def test_every_folder_of_templates_is_in_a_layer():
    assert all(may_use("config", owner_of(name)) for name in TEMPLATES)
    assert all(depth(o[6:], "games") for o in map(owner_of, TEMPLATES) if o.startswith("games."))


def test_templates_and_tags_are_used_only_from_their_own_layer_or_above():
    ties = {name: upward_ties(owner_of(name), text) for name, text in TEMPLATES.items()}
    ties |= {module: upward_ties(module, text) for module, text in SOURCES.items()}
    assert {name: above for name, above in ties.items() if above} == {}


@pytest.mark.parametrize(
    ("owner", "text", "above"),
    [
        ("games.daily", '{% include "progress/summary.html" %}', "progress/summary.html"),
        ("games.reminders", "{% extends 'learning/base.html' %}", "learning/base.html"),
        ("accounts", "{% load static board %}", "board"),
        ("core.web.refusals", 'render(request, "accounts/home.html")', "accounts/home.html"),
    ],
)
def test_the_check_sees_a_tie_upwards(owner, text, above):
    assert upward_ties(owner, text) == [above]


def test_every_package_that_is_shipped_has_layers_for_all_its_modules():
    shipped = {path.parent.name for path in ROOT.glob("*/__init__.py")} - NOT_SHIPPED
    exhaustive = {each["containers"][0] for each in LINTER["contracts"] if each.get("exhaustive")}
    assert shipped == exhaustive == {name for [name] in LAYERS[""]}


def test_every_module_with_a_job_is_listed():
    with_jobs = {module for module, text in SOURCES.items() if re.search(r"^@job\(", text, re.M)}
    assert with_jobs == set(settings.JOB_MODULES)


def test_no_kind_of_game_is_compared_by_name():
    name = r"""(?:(?:Game|self|kinds)\.Kind\.\w+|["'](?:ordinary|daily|pasted)["'])"""
    comparison = re.compile(rf"kind (?:[=!]=|is|is not|in|not in) [(\[{{]?{name}")
    assert comparison.search("if game.kind != Game.Kind.DAILY:")
    assert [path for path, text in (SOURCES | TEMPLATES).items() if comparison.search(text)] == []
