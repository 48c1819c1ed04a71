"""The package, installed away from the checkout, serves the whole game.

To spare the network, the dependencies are linked in from this environment: only those pinned for
running, so that an import of anything else fails here as it would for a user.
"""

import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib import metadata
from pathlib import Path

import pytest
import requests
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.languages import KING_OF_HEARTS
from tests.support.processes import ROOT
from tests.support.programs import require
from tests.support.server import Server
from tests.support.web_player import WebPlayer, over_http

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
SOLVER_CACHE = "games/engine/solver/__pycache__"


def pins(name):
    text = (ROOT / f"requirements/{name}.txt").read_text()
    return set(re.findall(r"^([\w.-]+)==(\S+)", text, re.MULTILINE))


def as_wheel(folder):
    """Built, as the image's is, from only what .dockerignore lets through."""
    folder.mkdir()
    for name in re.findall(r"^!([^/\n]+)$", (ROOT / ".dockerignore").read_text(), re.MULTILINE):
        if (ROOT / name).is_dir():
            shutil.copytree(
                ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__")
            )
        elif (ROOT / name).exists():
            shutil.copy(ROOT / name, folder)
    subprocess.run([*PIP, "wheel", *OFFLINE, "--wheel-dir", folder, folder], check=True)
    return next(folder.glob("freecell-*.whl"))


def as_git_repository(folder):
    """With what is not yet committed too."""
    git = [require("git"), "-c", "user.name=Test", "-c", "user.email=test@example.com"]
    subprocess.run([*git, "init", "--quiet", folder], check=True)
    git += [f"--git-dir={folder / '.git'}", f"--work-tree={ROOT}"]
    for command in (["add", "--all"], ["commit", "--quiet", "--no-gpg-sign", "--message=All"]):
        subprocess.run([*git, *command], cwd=ROOT, check=True)
    return f"git+{folder.as_uri()}"


def install(source, home):
    venv.create(home, symlinks=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
    subprocess.run([*PIP, "install", *OFFLINE, "--target", packages, source], check=True)
    wanted = {name for name, _ in pins("run")}
    for dependency in metadata.distributions():
        if canonicalize_name(dependency.name) in wanted:
            for top in {file.parts[0] for file in dependency.files} - {"..", "__pycache__"}:
                if not (packages / top).exists():
                    (packages / top).symlink_to(dependency.locate_file(top))
    # Compiling takes the same course here as in the checkout, so it is not waited for again.
    for compiled in (ROOT / SOLVER_CACHE).glob("*.nb[ic]"):
        shutil.copy(compiled, packages / SOLVER_CACHE)
    return [home / "bin/python", packages / "bin/freecell"]


@pytest.mark.parametrize("package", [as_wheel, as_git_repository])
def test_the_installed_command_serves_a_game_with_a_green_light(package, tmp_path):
    freecell = install(package(tmp_path / "source"), tmp_path / "venv")
    with Server(tmp_path / "data", command=freecell) as server:
        player = WebPlayer(over_http(server.wait_for_workers().url))
        assert player.open("/deal/1/").verdict() == "green"
        player.move("6S>a")
        assert player.verdict() == "green"
        for path in ("/", "/daily/", "/solver/", "/leaderboards/", "/help/", "/accounts/signup/"):
            page = player.get(path)
            assert page.status == 200, server.output()
            for file in re.findall(r'"(/static/[^"#]+)', page.text):
                assert player.get(file).status == 200, file
        for language, name in KING_OF_HEARTS.items():
            asked = {"Accept-Language": language}
            page = requests.get(f"{server.url}/deal/1/", headers=asked, timeout=30).text
            assert f'aria-label="{name}"' in page
            assert ('"catalog":{"' in page) == (language != "en-gb")
    solved = subprocess.run(
        [*freecell, "solve", "617", "--json"], **server.options, capture_output=True, check=True
    )
    assert b'"verdict": "winnable"' in solved.stdout
    found = subprocess.run(
        [*freecell, "findstatic", "js/site/service-worker.js", "--verbosity=0"],
        **server.options,
        capture_output=True,
        check=True,
    )
    assert len(found.stdout.splitlines()) == 1


@pytest.mark.parametrize(
    ("file", "requirements"),
    [("run", PROJECT["project"]["dependencies"]), ("test", PROJECT["dependency-groups"]["dev"])],
)
def test_the_pins_meet_the_projects_requirements(file, requirements):
    assert pins("run") <= pins(file)
    for requirement in map(Requirement, requirements):
        versions = [pinned for name, pinned in pins(file) if name == requirement.name]
        assert versions, f"{requirement.name} is not pinned: run scripts/pin"
        assert all(version in requirement.specifier for version in versions)


def test_every_dependency_has_a_lower_bound_for_scripts_test_lowest_to_try():
    for requirement in map(Requirement, PROJECT["project"]["dependencies"]):
        assert ">=" in {clause.operator for clause in requirement.specifier}, requirement.name
