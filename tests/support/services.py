"""Throwaway Postgres, PgBouncer and Redis servers, on free ports of this machine."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path
from uuid import uuid4

import psycopg
import redis

from tests.support.certificates import issue_certificate
from tests.support.processes import Process, find_program, free_port, wait_until
from tests.support.programs import PROGRAMS


class Service(Process):
    def __init__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="freecell-service-"))
        self.port = free_port()

    def start(self):
        super().start()
        wait_until(lambda: self.check_alive() or self.answers(), self.command[0])
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder, ignore_errors=True)


class Postgres(Service):
    stop_signal = signal.SIGINT  # SIGTERM would wait for every client to leave

    def __init__(self, *, durable=False):
        super().__init__()
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # Postgres refuses to run as root
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        data = self.folder / "data"
        initdb = [find_program("initdb"), "-U", "freecell", "-A", "trust", "-E", "UTF8"]
        subprocess.run(
            [*initdb, "--no-locale", "--no-sync", data], check=True, capture_output=True, **options
        )
        command = [
            find_program("postgres"),
            "-D",
            data,
            "-h",
            "127.0.0.1",
            "-p",
            self.port,
            "-k",
            "",
        ]
        if not durable:
            command.append("--fsync=off")
        Process.__init__(self, command, self.folder / "log", **options)

    def url(self, database="postgres"):
        return f"postgres://freecell@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"freecell_{uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url()):
            return True
        return False


class PgBouncer(Service):
    """Pools by transaction, and takes its connections to the database in turn."""

    def __init__(self, database_url):
        super().__init__()
        database = psycopg.conninfo.conninfo_to_dict(database_url)
        (self.folder / "settings.ini").write_text(f"""
[databases]
freecell = {psycopg.conninfo.make_conninfo(**database)}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {self.port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
min_pool_size = 3
""")
        options = {"cwd": self.folder}
        if os.geteuid() == 0:  # it refuses to run as root
            shutil.chown(self.folder, "nobody")
            options["user"] = "nobody"
        command = [PROGRAMS["PgBouncer"].path, "settings.ini"]
        Process.__init__(self, command, self.folder / "log", **options)
        self.url = f"postgres://freecell@127.0.0.1:{self.port}/freecell"

    def answers(self):
        with suppress(psycopg.OperationalError), psycopg.connect(self.url):
            return True
        return False


class Redis(Service):
    """Keeps nothing on disk: a restart loses every waiting job."""

    def __init__(self):
        super().__init__()
        command = [find_program("redis-server"), "--bind", "127.0.0.1", "--port", self.port]
        Process.__init__(self, [*command, "--save", ""], self.folder / "log", cwd=self.folder)
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def answers(self):
        with suppress(redis.RedisError):
            return self.client.ping()
        return False


class TlsRedis(Redis):
    """Also listens on `tls_port`, with a certificate for `host` from `folder / "ca.pem"`."""

    def __init__(self, host):
        super().__init__()
        issue_certificate(self.folder, host)
        while (port := free_port()) == self.port:
            pass
        self.tls_port = port
        self.command += ["--tls-port", str(port), "--tls-auth-clients", "no"]
        self.command += ["--tls-cert-file", "server.pem", "--tls-key-file", "server.pem"]
