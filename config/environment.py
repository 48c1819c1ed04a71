"""Reads the variables that drive the settings, and says which one is wrong."""

import fcntl
import os
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from django.core.exceptions import ImproperlyConfigured

_FLAGS = {"1": True, "true": True, "yes": True, "0": False, "false": False, "no": False}
_HOST = re.compile(r"\*|[A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\]")
_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
MIN_SECRET_LENGTH = 50


@dataclass(frozen=True, slots=True)
class MailServer:
    scheme: str
    host: str
    port: int
    user: str
    password: str


def text(name: str) -> str:
    return os.environ.get(name, "").strip()


def url(name: str, *schemes: str) -> str:
    """The message never repeats the value, which may hold a password."""
    with suppress(ValueError):
        parts = urlsplit(text(name))
        if not text(name) or (parts.scheme in schemes and parts.port != 0):
            return text(name)
    raise ImproperlyConfigured(
        f"{name} must be a {schemes[0]}:// URL, with any special characters percent-encoded."
    )


def redis_url() -> str:
    """Spells out the checks of a rediss:// server, which Celery would otherwise leave out."""
    value = url("REDIS_URL", "redis", "rediss")
    parts = urlsplit(value)
    if parts.scheme != "rediss":
        return value
    options = dict(parse_qsl(parts.query))
    # Celery takes a word that it does not know for `none`, and redis-py knows no CERT_NONE.
    checks = options.get("ssl_cert_reqs", "required").lower().removeprefix("cert_")
    if checks not in ("required", "optional", "none"):
        raise ImproperlyConfigured("In REDIS_URL, ssl_cert_reqs must be `required` or `none`.")
    if (authority := options.get("ssl_ca_certs")) and not os.access(authority, os.R_OK):
        raise ImproperlyConfigured(f"Cannot read {authority}, the ssl_ca_certs in REDIS_URL.")
    options["ssl_cert_reqs"] = checks
    if checks != "none":
        options.setdefault("ssl_check_hostname", "true")
    return parts._replace(query=urlencode(options)).geturl()


def hosts(*, required_now: bool) -> list[str]:
    names = text("FREECELL_HOSTS").replace(",", " ").split()
    if (required_now and not names) or not all(map(_HOST.fullmatch, names)):
        raise ImproperlyConfigured(
            "FREECELL_HOSTS must list the site's host names, without a scheme or a port."
        )
    return names


def flag(name: str) -> bool:
    value = text(name).lower() or "0"
    if value not in _FLAGS:
        raise ImproperlyConfigured(f"{name} must be 1 or 0, not {text(name)!r}.")
    return _FLAGS[value]


def count(name: str, default: int) -> int:
    value = text(name) or str(default)
    if not (value.isascii() and value.isdigit()):
        raise ImproperlyConfigured(f"{name} must be a whole number, not {value!r}.")
    return int(value)


def required(name: str, meaning: str) -> str:
    if not text(name):
        raise ImproperlyConfigured(f"Production needs {name}: {meaning}.")
    return text(name)


def required_secret(name: str) -> str:
    how = f"at least {MIN_SECRET_LENGTH} random characters, such as `openssl rand -hex 32` prints"
    value = required(name, how)
    if len(value) < MIN_SECRET_LENGTH or len(set(value)) < 5:
        raise ImproperlyConfigured(f"{name} is too easy to guess: use {how}.")
    return value


def make_folder(path: Path) -> None:
    with _in_the_data_folder(path):
        path.mkdir(mode=0o700, parents=True, exist_ok=True)


def stored_secret(path: Path, *, replaceable: bool = False) -> str:
    """The secret kept in a file, made on first use. Processes that race agree on one."""
    make_folder(path.parent)
    with _in_the_data_folder(path):
        if not path.exists():
            with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
                draft.write(secrets.token_urlsafe(48))
                draft.flush()
                os.fsync(draft.fileno())
                with suppress(FileExistsError):
                    os.link(draft.name, path)
        if replaceable and not _secret_in(path):
            _refill(path)
        if secret := _secret_in(path):
            return secret
    raise ImproperlyConfigured(
        f"{path} is empty. Put back the copy from your backup. Or delete it to get a new key, "
        "which changes every daily that is not stored yet."
    )


def _secret_in(path: Path) -> str:
    """A crash or a full disk can leave a file empty, or full of zeros."""
    return path.read_text().strip("\0").strip()


def _refill(path: Path) -> None:
    with path.open("a") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        if not _secret_in(path):
            file.truncate(0)
            file.write(secrets.token_urlsafe(48))


@contextmanager
def _in_the_data_folder(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot keep {path} ({error.strerror}): set FREECELL_DATA_DIR to a writable folder."
        ) from error


def mail_server(*, required_now: bool) -> MailServer | None:
    form = "smtp+tls://USER:PASSWORD@HOST:PORT (or smtps:// or smtp://), or `none` to send no mail"
    value = required("FREECELL_MAIL_URL", form) if required_now else text("FREECELL_MAIL_URL")
    if value.lower() in ("", "none"):
        return None
    with suppress(ValueError):
        parts = urlsplit(value)
        if parts.scheme in _MAIL_PORTS and parts.hostname:
            port = parts.port or _MAIL_PORTS[parts.scheme]
            login = unquote(parts.username or ""), unquote(parts.password or "")
            return MailServer(parts.scheme, parts.hostname, port, *login)
    raise ImproperlyConfigured(f"FREECELL_MAIL_URL must be {form}.")


def social_app(provider: str) -> dict[str, str] | None:
    names = [f"FREECELL_{provider.upper()}_CLIENT_{part}" for part in ("ID", "SECRET")]
    client_id, secret = map(text, names)
    if bool(client_id) != bool(secret):
        raise ImproperlyConfigured(f"Set both {names[0]} and {names[1]}, or neither.")
    return {"client_id": client_id, "secret": secret} if client_id else None
