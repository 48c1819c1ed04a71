import runpy
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command

from config.environment import stored_secret
from tests.support.production import production_variables
from tests.support.server import manage


@pytest.fixture
def load(monkeypatch, tmp_path):
    """The settings that some variables give."""

    def load(**variables):
        with monkeypatch.context() as patch:
            for name, value in ({"FREECELL_DATA_DIR": tmp_path} | variables).items():
                patch.setenv(name, str(value))
            return runpy.run_path("config/settings.py")

    return load


def test_with_nothing_set_it_is_sqlite_and_child_processes(load, tmp_path):
    settings = load()
    assert settings["DATABASES"]["default"]["NAME"].parent == tmp_path
    assert settings["JOB_BACKEND"].endswith("LocalBackend")
    assert not settings["DEBUG"]


def test_generated_keys_last_and_rotating_the_secret_changes_no_daily(load, tmp_path):
    first = load()
    assert load()["SECRET_KEY"] == first["SECRET_KEY"] != first["DAILY_KEY"]
    assert stat.S_IMODE((tmp_path / "secret-key").stat().st_mode) == 0o600
    (tmp_path / "secret-key").unlink()
    rotated = load()
    assert rotated["SECRET_KEY"] != first["SECRET_KEY"]
    assert rotated["DAILY_KEY"] == first["DAILY_KEY"]


def test_first_starts_that_race_agree_on_one_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(stored_secret, [tmp_path / "new/key"] * 8))) == 1


@pytest.mark.parametrize(
    "name", ["FREECELL_SECRET_KEY", "FREECELL_DAILY_KEY", "FREECELL_HOSTS", "FREECELL_MAIL_URL"]
)
def test_production_refuses_to_start_without(load, name):
    with pytest.raises(ImproperlyConfigured, match=name):
        load(**production_variables(**{name: ""}))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FREECELL_PRODUCTION", "ture"),
        ("FREECELL_SECRET_KEY", "changeme"),
        ("FREECELL_SECRET_KEY", "ab" * 40),
        ("FREECELL_HOSTS", ","),
        ("FREECELL_HOSTS", "https://freecell.example"),
        ("FREECELL_MAIL_URL", "mail.example"),
        ("FREECELL_MAIL_URL", "smtp://mail.example:many"),
        ("FREECELL_PROXY_COUNT", "-1"),
        ("FREECELL_GITHUB_CLIENT_ID", "without its secret"),
        ("FREECELL_DATA_DIR", "/dev/null/folder"),
        ("DATABASE_URL", "localhost"),
        ("DATABASE_URL", "mysql://localhost/freecell"),
        ("REDIS_URL", "localhost:6379"),
        ("REDIS_URL", "rediss://localhost?ssl_cert_reqs=requierd"),
        ("REDIS_URL", "rediss://localhost?ssl_ca_certs=/no/such/file"),
    ],
)
def test_a_bad_value_is_named(load, name, value):
    others = {} if name == "FREECELL_DATA_DIR" else production_variables()
    with pytest.raises(ImproperlyConfigured, match=name):
        load(**others | {name: value})


def test_production_never_debugs(load):
    assert not load(**production_variables(FREECELL_DEBUG="1"))["DEBUG"]


def test_the_mail_url_may_hold_escaped_characters(load):
    url = "smtp+tls://me%40home:p%2Fw@mail.example"
    settings = load(**production_variables(FREECELL_MAIL_URL=url))
    names = ["HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL"]
    expected = ["mail.example", 587, "me@home", "p/w", True, False]
    assert [settings[f"EMAIL_{name}"] for name in names] == expected
    assert settings["ACCOUNT_EMAIL_VERIFICATION"] == "mandatory"


def test_only_a_configured_provider_is_offered_and_allowed_by_the_policy(load):
    settings = load(FREECELL_GITHUB_CLIENT_ID="id", FREECELL_GITHUB_CLIENT_SECRET="secret")
    providers = [app for app in settings["INSTALLED_APPS"] if ".providers." in app]
    assert providers == ["allauth.socialaccount.providers.github"]
    form_action = settings["CONTENT_SECURITY_POLICY"]["DIRECTIVES"]["form-action"]
    assert form_action == ["'self'", "https://github.com"]


def test_the_deployment_checks_are_clean(tmp_path):
    checked = manage(
        "check", "--deploy", "--fail-level=DEBUG", data_dir=tmp_path, **production_variables()
    )
    assert checked.stdout == b"System check identified no issues (0 silenced).\n", checked.stderr


def test_a_refusal_to_start_is_one_line(tmp_path):
    refused = manage("serve", data_dir=tmp_path, FREECELL_PRODUCTION=1)
    assert refused.returncode == 1
    assert refused.stderr.startswith(b"Production needs FREECELL_SECRET_KEY")
    assert refused.stderr.count(b"\n") == 1


def test_no_migration_is_missing(db):
    call_command("makemigrations", "--check", "--dry-run")


def test_an_empty_secret_key_is_made_again_but_never_a_daily_key(load, tmp_path):
    first = load()
    (tmp_path / "secret-key").write_text("")
    assert load()["SECRET_KEY"] == load()["SECRET_KEY"] not in ("", first["SECRET_KEY"])
    for nothing in (b"", b"\n", bytes(64)):
        (tmp_path / "daily-key").write_bytes(nothing)
        with pytest.raises(ImproperlyConfigured, match="daily-key is empty"):
            load()
        assert (tmp_path / "daily-key").read_bytes() == nothing
