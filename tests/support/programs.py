"""The programs that some tests need, and what to say when one is missing.

`scripts/test` runs this module to decide what to install and what to leave out.
"""

import os
import re
import subprocess
import sys
from dataclasses import dataclass

import pytest

from tests.support.processes import ROOT, find_program

AXE = ROOT / "node_modules/axe-core/axe.min.js"
FROM_CONDA = ROOT / ".programs_cache"  # scripts/test makes a folder here for each package
MAC_CHROME = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"
WINDOWED_CHROMIUM = ("chromium", "chromium-browser", "google-chrome", MAC_CHROME)


@dataclass(frozen=True)
class Program:
    commands: tuple[str, ...]
    debian_package: str | None
    needed_for: str
    advice: str
    conda_package: str | None = None

    @property
    def path(self):
        return find_program(*self.commands)


class RecentCaddy(Program):
    """Debian 12 has 2.6, which cannot read the Caddyfile."""

    @property
    def path(self):
        if not (path := super().path):
            return None
        printed = subprocess.run([path, "version"], capture_output=True, text=True).stdout
        return None if re.match(r"v?2\.[0-6]\.", printed) else path


class JapaneseFont(Program):
    @property
    def path(self):
        if not (path := super().path):
            return None
        listing = [path, ":lang=ja", "--format=%{file}\n"]
        return subprocess.run(listing, capture_output=True, text=True).stdout.partition("\n")[0]


PROGRAMS = {
    "Postgres": Program(
        ("initdb",), "postgresql", "the tests on Postgres", "PostgreSQL, with initdb on the PATH"
    ),
    "PgBouncer": Program(
        ("pgbouncer", "/usr/sbin/pgbouncer"), "pgbouncer", "the test behind a pooler", "PgBouncer"
    ),
    "Redis": Program(("redis-server",), "redis-server", "the tests on Celery", "Redis"),
    # The whole browser draws its own toolbars for every context, which doubles a short test's time.
    "Chromium": Program(
        ("chromium-headless-shell", *WINDOWED_CHROMIUM),
        "chromium-headless-shell",
        "the browser tests",
        "Chromium or Chrome",
    ),
    "Firefox": Program(("firefox-esr", "firefox"), "firefox-esr", "the game in Firefox", "Firefox"),
    "geckodriver": Program(
        (str(FROM_CONDA / "geckodriver/bin/geckodriver"), "geckodriver"),
        None,
        "the game in Firefox",
        "geckodriver, or micromamba to fetch it with",
        conda_package="geckodriver",
    ),
    "WebKit": Program(
        ("WebKitWebDriver",), "webkit2gtk-driver", "the game in WebKit", "WebKitGTK's WebDriver"
    ),
    "Xvfb": Program(("Xvfb",), "xvfb", "the game in WebKit", "Xvfb"),
    "Japanese font": JapaneseFont(
        ("fc-list",), "fonts-noto-cjk", "the layout in Japanese", "a Japanese font, and fontconfig"
    ),
    "Node": Program(
        ("npm",), "npm", "the checks of JavaScript and accessibility", "Node.js and npm"
    ),
    "Freecell Solver": Program(
        ("fc-solve",), "freecell-solver-bin", "the comparisons with it", "Freecell Solver"
    ),
    "git": Program(("git",), "git", "the test of installing from git", "git"),
    "Compose": Program(
        ("docker-compose", "/usr/libexec/docker/cli-plugins/docker-compose"),
        "docker-compose",
        "the validation of docker-compose.yml",
        "Docker Compose, with docker-compose on the PATH",
    ),
    "Caddy": RecentCaddy(
        (str(FROM_CONDA / "caddy/bin/caddy"), "caddy"),
        None,
        "the tests of the Caddyfile",
        "a recent Caddy, or micromamba to fetch it with",
        conda_package="caddy=2",
    ),
}


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc")


def leave_out(reason):
    """Skip the test, except in CI, where leaving anything out is a failure."""
    if os.environ.get("CI") == "true":
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def require(name):
    """The program's path. Leaves the test out if it is not installed."""
    return PROGRAMS[name].path or leave_out(f"install {PROGRAMS[name].advice}")


def main(question):
    missing = [program for program in PROGRAMS.values() if not program.path]
    if question == "--debian-packages":
        print(*(program.debian_package for program in missing if program.debian_package))
    elif question == "--conda-packages":
        print(*(program.conda_package for program in missing if program.conda_package))
    elif question == "--missing":
        for program in missing:
            print(f"  {program.needed_for}: install {program.advice}")
    else:
        sys.exit(PROGRAMS[question] in missing)


if __name__ == "__main__":
    main(*sys.argv[1:])
