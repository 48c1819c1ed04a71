"""Production without Docker: the commands in docker-compose.yml, run as plain processes."""

import re
import subprocess
import sys
from contextlib import ExitStack
from itertools import count

import psycopg
import yaml

from tests.support.processes import ROOT, Process
from tests.support.production import production_variables, proxy_headers
from tests.support.server import Server, clean_environment
from tests.support.services import Postgres, Redis
from tests.support.web_player import WebPlayer, over_http


def services_in(source):
    return yaml.safe_load((source / "docker-compose.yml").read_text())["services"]


SERVICES = services_in(ROOT)
QUEUES = ("light", "slow", "mail")


def command_of(service, source=ROOT):
    """The service's command, with a checkout for `freecell`, listening on this machine only."""
    program, *arguments = services_in(source)[service]["command"]
    assert program == "freecell"
    arguments = [word.replace("0.0.0.0", "127.0.0.1") for word in arguments]
    return [sys.executable, source / "manage.py", *arguments]


def environment_of(service, dot_env):
    def fill_in(value):
        return re.sub(r"\$\{(\w+):[?-][^}]*\}", lambda name: dot_env.get(name[1], ""), value)

    return {name: fill_in(value) for name, value in SERVICES[service]["environment"].items()}


class Stack:
    """Other keyword arguments are what an operator would put in .env."""

    def __init__(
        self, folder, *, durable=False, settings="config.settings", source=ROOT, **dot_env
    ):
        self.folder = folder
        self.source = source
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
            manage = [sys.executable, self.source / "manage.py"]
            self.run("migrate", [*manage, "collectstatic", "--no-input"], folder="web")
            self.run("migrate", command_of("migrate", self.source))
            queues = [name for name in QUEUES if name in services_in(self.source)]
            for name in (*queues, "beat"):
                setattr(self, name, started.enter_context(self.process(name)))
            command = command_of("web", self.source)
            web = Server(self.folder / "web", command=command, **self.variables("web"))
            self.web = started.enter_context(web).wait_for_workers(*queues)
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
        return Process(command_of(service, self.source), log, env=environment)

    def query(self, sql):
        with psycopg.connect(self.database_url) as connection:
            return connection.execute(sql).fetchall()
