"""Compose's `proxy` service without Docker: Caddy, with deploy/Caddyfile."""

import json
import os
import subprocess
from contextlib import suppress
from pathlib import Path

import urllib3

from tests.support.processes import ROOT, Process, free_port, wait_until
from tests.support.production import HOST
from tests.support.programs import require
from tests.support.stack import SERVICES, environment_of
from tests.support.web_player import Reply, WebPlayer


def adapt_caddyfile(dot_env):
    """Starts the service as Compose does, but has Caddy print its configuration and not run it."""
    command = [
        "adapt" if word == "run" else word.replace("/etc/caddy", str(ROOT / "deploy"))
        for word in SERVICES["proxy"]["command"]
    ]
    path = os.pathsep.join([str(Path(require("Caddy")).parent), os.defpath])
    environment = environment_of("proxy", dot_env) | {"PATH": path}
    return subprocess.run(command, env=environment, capture_output=True, text=True)


def caddy_configuration(dot_env):
    adapted = adapt_caddyfile(dot_env)
    assert adapted.returncode == 0, adapted.stderr
    return json.loads(adapted.stdout)


def https_server(configuration):
    [server] = configuration["apps"]["http"]["servers"].values()
    return server


def reverse_proxy(configuration):
    [site] = https_server(configuration)["routes"]
    handlers = (each for route in site["handle"][0]["routes"] for each in route["handle"])
    return next(each for each in handlers if each["handler"] == "reverse_proxy")


class Proxy(Process):
    """Only the addresses and the certificates' issuer differ from production.

    It listens on this machine alone, and signs its own certificates with a key that only these
    tests trust.
    """

    def __init__(self, folder, dot_env, web_port, *, access_log=False):
        self.http_port, self.https_port = free_port(), free_port()
        configuration = caddy_configuration(dot_env)
        configuration["admin"] = {"disabled": True}
        apps = configuration["apps"]
        apps["tls"] = {"automation": {"policies": [{"issuers": [{"module": "internal"}]}]}}
        apps["pki"] = {"certificate_authorities": {"local": {"install_trust": False}}}
        apps["http"] |= {"http_port": self.http_port, "https_port": self.https_port}
        https_server(configuration)["listen"] = [f"127.0.0.1:{self.https_port}"]
        if access_log:
            https_server(configuration)["logs"] = {}
        upstreams = reverse_proxy(configuration)["dynamic_upstreams"]
        assert (upstreams["name"], upstreams["port"]) == ("web", "8000")
        upstreams |= {"name": "127.0.0.1", "port": str(web_port)}

        file = folder / "caddy.json"
        file.write_text(json.dumps(configuration))
        self._root_certificate = folder / "caddy/pki/authorities/local/root.crt"
        super().__init__(
            [require("Caddy"), "run", "--config", file],
            folder / "caddy.log",
            env=dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), folder),
        )

    def start(self):
        super().start()
        wait_until(lambda: self.check_alive() or self._answers(), "Caddy")
        return self

    def _connect(self, source):
        return urllib3.HTTPSConnectionPool(
            "127.0.0.1",
            self.https_port,
            server_hostname=HOST,
            ca_certs=str(self._root_certificate),
            source_address=(source, 0),
            retries=False,
            timeout=30,
        )

    def request(self, method, path, *, body=None, headers=None, source="127.0.0.1"):
        with self._connect(source) as pool:
            return pool.request(method, path, body=body, headers={"Host": HOST, **(headers or {})})

    def send(self, name, method, path, body, headers):
        """For a `WebPlayer`."""
        return Reply.of(self.request(method, path, body=body, headers=headers))

    def new_player(self):
        return WebPlayer(self.send, {"Origin": f"https://{HOST}"})

    def _answers(self):
        with suppress(urllib3.exceptions.HTTPError):
            return self.request("GET", "/metrics").status  # which Caddy answers by itself
        return None
