"""Production without Docker: the commands in docker-compose.yml, run as plain processes."""

import re
import subprocess
from contextlib import ExitStack
from itertools import count

import psycopg
import yaml

from tests.support.processes import ROOT, Process
from tests.support.production import production_variables, proxy_headers
from tests.support.server import MANAGE, Server, clean_environment
from tests.support.services import Postgres, Redis
from tests.support.web_player import WebPlayer, over_http

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def command_of(service):
    """The service's command, with this checkout for `freecell`, listening on this machine only."""
    program, *arguments = SERVICES[service]["command"]
    assert program == "freecell"
    return [*MANAGE, *(word.replace("0.0.0.0", "127.0.0.1") for word in arguments)]


def environment_of(service, dot_env):
    def fill_in(value):
        return re.sub(r"\$\{(\w+):[?-][^}]*\}", lambda name: dot_env.get(name[1], ""), value)

    return {name: fill_in(value) for name, value in SERVICES[service]["environment"].items()}


class Stack:
    """Keyword arguments are what an operator would put in .env."""

    def __init__(self, folder, *, durable=False, settings="config.settings", **dot_env):
        self.folder = folder
        self.durable = durable
        self.settings = settings
        self.dot_env = production_variables(**dot_env)
        self._addresses = count(1)

    def __enter__(self):
        with ExitStack() as started:
            self.postgres = started.enter_context(Postgres(durable=self.durable))
            self.redis = started.enter_context(Redis())
            self.database_url = self.postgres.new_database()
            # The Dockerfile does the first of these.
            self.run("migrate", [*MANAGE, "collectstatic", "--no-input"], folder="web")
            self.run("migrate", command_of("migrate"))
            self.light, self.slow, self.mail, self.beat = (
                started.enter_context(self.process(name))
                for name in ("light", "slow", "mail", "beat")
            )
            web = Server(self.folder / "web", command=command_of("web"), **self.variables("web"))
            self.web = started.enter_context(web).wait_for_workers("light", "slow", "mail")
            self._started = started.pop_all()
        return self

    def __exit__(self, *_):
        self._started.close()

    def variables(self, service, folder=None):
        (self.folder / (folder or service)).mkdir(parents=True, exist_ok=True)
        return environment_of(service, self.dot_env) | {
            "DATABASE_URL": self.database_url,
            "REDIS_URL": self.redis.url,
            "FREECELL_DATA_DIR": self.folder / (folder or service),
            "DJANGO_SETTINGS_MODULE": self.settings,
        }

    def run(self, service, command, folder=None):
        """Run a command to its end, as if in the service's container."""
        environment = clean_environment(**self.variables(service, folder))
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def new_player(self):
        """Each has an address of their own, from a range kept for documentation."""
        headers = proxy_headers(f"2001:db8:{next(self._addresses):x}::1")
        return WebPlayer(over_http(f"http://127.0.0.1:{self.web.port}"), headers)

    def process(self, service, folder=None):
        """One container of a service. A second needs a folder of its own."""
        environment = clean_environment(**self.variables(service, folder))
        log = self.folder / f"{folder or service}.log"
        return Process(command_of(service), log, env=environment)

    def query(self, sql):
        with psycopg.connect(self.database_url) as connection:
            return connection.execute(sql).fetchall()
