import os
import re
import subprocess

import pytest
import yaml

from tests.support.processes import ROOT
from tests.support.production import production_variables
from tests.support.programs import require
from tests.support.stack import SERVICES


@pytest.fixture
def validate(tmp_path):
    def validate(variables):
        dot_env = tmp_path / ".env"
        dot_env.write_text("".join(f"{name}={value}\n" for name, value in variables.items()))
        command = [require("Compose"), "--env-file", dot_env, "config", "-q"]
        environment = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
        return subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)

    return validate


def test_compose_accepts_the_file(validate):
    result = validate(production_variables(POSTGRES_PASSWORD="chosen"))
    assert result.returncode == 0, result.stderr


def test_the_example_holds_no_secret_and_does_not_start_as_it_is(validate):
    example = dict(re.findall(r"^(\w+)=(.*)$", (ROOT / ".env.example").read_text(), re.MULTILINE))
    required = re.findall(r"\$\{(\w+):\?", (ROOT / "docker-compose.yml").read_text())
    assert {example[name] for name in required} == {""}
    assert "set it in .env" in validate(example).stderr


def test_only_the_proxy_is_open_and_nothing_runs_as_root():
    assert [name for name, service in SERVICES.items() if "ports" in service] == ["proxy"]
    assert all("user" in service or "build" in service for service in SERVICES.values())
    assert re.findall(r"^USER (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE) == ["10001"]


def test_every_log_is_rotated():
    assert all(service["logging"]["options"]["max-size"] for service in SERVICES.values())


def test_the_proxy_alone_has_ipv6():
    """Without it, Docker relays IPv6 visitors from one address. The web listens on IPv4 only."""
    networks = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["networks"]
    with_ipv6 = {name for name, network in networks.items() if network.get("enable_ipv6")}
    joined = {name: set(each.get("networks", ["default"])) for name, each in SERVICES.items()}
    assert [name for name in SERVICES if joined[name] & with_ipv6] == ["proxy"]
    assert joined["proxy"] & joined["web"]


def test_every_documented_variable_reaches_a_container():
    reference = (ROOT / "docs/reference.md").read_text()
    passed = {name for service in SERVICES.values() for name in service.get("environment", ())}
    not_passed = set(re.findall(r"`(FREECELL_\w+)`", reference)) - passed
    assert not_passed == {"FREECELL_DATA_DIR", "FREECELL_DEBUG"}
