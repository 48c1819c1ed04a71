"""All settings, driven by the environment. docs/reference.md lists the variables."""

from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
import platformdirs
from csp.constants import NONE, SELF

from config import environment as env

django_stubs_ext.monkeypatch()

FREECELL_PRODUCTION = env.flag("FREECELL_PRODUCTION")
DEBUG = env.flag("FREECELL_DEBUG") and not FREECELL_PRODUCTION

# A wheel carries templates/, static/ and locale/ inside this package, and a checkout beside it.
_PACKAGE_DIR = Path(__file__).resolve().parent
BASE_DIR = _PACKAGE_DIR if (_PACKAGE_DIR / "templates").is_dir() else _PACKAGE_DIR.parent
DATA_DIR = (
    Path(env.text("FREECELL_DATA_DIR") or platformdirs.user_data_dir("freecell", appauthor=False))
    .expanduser()
    .resolve()
)

# Secrets and hosts. The dailies have a key of their own, so that rotating the secret changes none.

if FREECELL_PRODUCTION:
    SECRET_KEY = env.required_secret("FREECELL_SECRET_KEY")
    DAILY_KEY = env.required_secret("FREECELL_DAILY_KEY")
    ALLOWED_HOSTS = env.hosts(required_now=True)
else:
    SECRET_KEY = env.text("FREECELL_SECRET_KEY") or env.stored_secret(
        DATA_DIR / "secret-key", replaceable=True
    )
    DAILY_KEY = env.text("FREECELL_DAILY_KEY") or env.stored_secret(DATA_DIR / "daily-key")
    ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.hosts(required_now=False)]

FREECELL_CONTACT = env.text("FREECELL_CONTACT")

# Social sign-in, for each provider whose keys are set

_PROVIDERS: dict[str, tuple[str, dict[str, Any]]] = {
    "google": ("https://accounts.google.com", {"SCOPE": ["email"], "OAUTH_PKCE_ENABLED": True}),
    "github": ("https://github.com", {"SCOPE": ["user:email"]}),
}
SOCIALACCOUNT_PROVIDERS = {
    name: {"APPS": [app], **options}
    for name, (_, options) in _PROVIDERS.items()
    if (app := env.social_app(name))
}

# The application

INSTALLED_APPS = [
    "config",
    "core",
    "accounts",
    "games",
    "leaderboards",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    *(f"allauth.socialaccount.providers.{name}" for name in SOCIALACCOUNT_PROVIDERS),
    "django_htmx",
    "whitenoise.runserver_nostatic",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

_STATIC_THEN_GZIP = [
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
]
MIDDLEWARE = [
    "django_htmx.middleware.HtmxMiddleware",
    "core.monitoring.probes.answer_probes",
    "core.monitoring.request_log.observe_requests",
    "django.middleware.security.SecurityMiddleware",
    # Production's static files are compressed beforehand; others are, as they are sent.
    *(_STATIC_THEN_GZIP if FREECELL_PRODUCTION else reversed(_STATIC_THEN_GZIP)),
    "core.languages.browser.speak_the_browsers_language",
    "core.web.giving_way.count_the_crowd",
    "core.web.content_policy.add_content_policy",
    "core.web.reading.read_requests",
    "core.web.races.SecondGoMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.PlayerMiddleware",
    "accounts.language.speak_the_players_language",
    "accounts.signup.browser.sign_in_once_confirmed",
    "accounts.limits.LimitsMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.players.template_context",
            ],
            "builtins": ["django.templatetags.i18n"],
            "libraries": {
                "formats": "core.languages.formats",
                "script_words": "core.languages.scripts",
                "icons": "core.web.tags",
                "modules": "core.web.modules",
                "accounts": "accounts.tags",
                "board": "games.board",
                "cards": "games.card_words",
                "wording": "games.wording",
                "today": "games.table.today",
                "puzzles": "games.learning.puzzles",
                "matches": "leaderboards.matches.news",
            },
        },
    }
]

LANGUAGE_CODE = "en-gb"
# Each by its own name, so that a player can find theirs on a page that they cannot read.
LANGUAGES = [
    ("en-gb", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("ja", "日本語"),
]
LOCALE_PATHS = [BASE_DIR / "locale"]
LANGUAGE_COOKIE_NAME = "language"
TIME_ZONE = "UTC"
USE_TZ = True

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any]
if _database_url := env.url("DATABASE_URL", "postgres", "postgresql"):
    DATABASES = {"default": dj_database_url.parse(_database_url, engine="core.db.postgres")}
    # Binding on the server lets core/db/poolers.py have statements prepared.
    _options = {"connect_timeout": 5, "server_side_binding": True}
    DATABASES["default"]["OPTIONS"] = _options | DATABASES["default"].get("OPTIONS", {})
else:
    env.make_folder(DATA_DIR)
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "freecell.sqlite3",
            # Writers queue for the lock when they begin, instead of failing when they upgrade.
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL",
            },
        }
    }
DATABASES["default"].update(CONN_MAX_AGE=600, CONN_HEALTH_CHECKS=True)
# Verdicts are worked out again. Mail holds links that open accounts, and would be sent twice.
# Shuffles may have been dealt since.
BACKUP_LEAVES_OUT = ["games.CachedVerdict", "core.Mail", "leaderboards.Shuffle"]
RESTORE_NEEDS_EMPTY = ["accounts.Player", "accounts.User"]

# Jobs

REDIS_URL = env.redis_url()
JOB_BACKEND = (
    "core.jobs.celery_backend.CeleryBackend" if REDIS_URL else "core.jobs.local.LocalBackend"
)
JOB_MODULES = [
    "core.mail.sending",
    "accounts.jobs",
    "games.deals",
    "games.light.jobs",
    "games.daily.deals",
    "games.daily.attempts",
    "games.daily.streaks",
    "games.progress.jobs",
    "games.players.deletion",
    "games.players.remains",
    "games.learning.jobs",
    "games.packs.jobs",
    "games.reminders.jobs",
    "leaderboards.upkeep",
    "leaderboards.leagues.weeks",
    "leaderboards.matches.stock",
    "leaderboards.matches.ending",
]
JOB_WARM_UP = "games.engine.solver.warm_up"
RUN_SCHEDULE = True
# How many shuffles are kept ready for matches.
SHUFFLE_STOCK = {"easy": 10, "medium": 30, "hard": 10, "expert": 3}

if REDIS_URL:
    CACHES = {"default": {"BACKEND": "core.cache.ForgivingRedisCache", "LOCATION": REDIS_URL}}
else:
    CACHES = {"default": {"BACKEND": "core.cache.ProcessCache"}}

# Static files

STATIC_URL = "/static/"
# In a wheel they are the config app's, and are found as any app's are.
STATICFILES_DIRS = [] if BASE_DIR == _PACKAGE_DIR else [BASE_DIR / "static"]
# Only our own pages use them, and the header would add 3 KB to a first visit.
WHITENOISE_ALLOW_ALL_ORIGINS = False
if FREECELL_PRODUCTION:
    STATIC_ROOT = DATA_DIR / "static"
    STORAGES = {
        "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
        "staticfiles": {"BACKEND": "config.static_files.HashedModuleStorage"},
    }
else:
    WHITENOISE_USE_FINDERS = True
    WHITENOISE_MAX_AGE = 0

# Mail

_mail = env.mail_server(required_now=FREECELL_PRODUCTION)
if _mail:
    EMAIL_HOST, EMAIL_PORT = _mail.host, _mail.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail.user, _mail.password
    EMAIL_USE_TLS, EMAIL_USE_SSL = _mail.scheme == "smtp+tls", _mail.scheme == "smtps"
    EMAIL_TIMEOUT = 10
elif FREECELL_PRODUCTION:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"  # no reset links in the log
else:
    EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
DEFAULT_FROM_EMAIL = env.text("FREECELL_MAIL_FROM") or f"freecell@{ALLOWED_HOSTS[0].lstrip('.')}"

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.PlayerBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = 400 * 24 * 60 * 60
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "/"

ACCOUNT_ADAPTER = "accounts.adapters.AccountAdapter"
ACCOUNT_FORMS = {
    "confirm_reauthentication_code": "accounts.signin.CodeForm",
    "login": "accounts.signin.LoginForm",
    "reset_password": "accounts.signin.ResetForm",
    "signup": "accounts.signup.forms.PasswordSignupForm",
}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if FREECELL_PRODUCTION and _mail else "optional"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_EMAIL_NOTIFICATIONS = True

MFA_ADAPTER = "accounts.adapters.PasskeyAdapter"
MFA_FORMS = {
    "add_webauthn": "accounts.passkeys.AddForm",
    "login_webauthn": "accounts.passkeys.LoginForm",
    "reauthenticate_webauthn": "accounts.passkeys.ReauthenticateForm",
}
MFA_SUPPORTED_TYPES = ["webauthn"]
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = ACCOUNT_EMAIL_VERIFICATION != "mandatory"
MFA_WEBAUTHN_ALLOW_INSECURE_ORIGIN = not FREECELL_PRODUCTION

SOCIALACCOUNT_FORMS = {"signup": "accounts.signup.forms.SocialSignupForm"}
SOCIALACCOUNT_AUTO_SIGNUP = False
SOCIALACCOUNT_QUERY_EMAIL = True

# Security. In production, HTTPS ends at a proxy in front of us.

PROXY_COUNT = env.count("FREECELL_PROXY_COUNT", default=1 if FREECELL_PRODUCTION else 0)
if PROXY_COUNT:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
if FREECELL_PRODUCTION:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    ACCOUNT_DEFAULT_HTTP_PROTOCOL = "https"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        # Signing in with a provider posts a form to us, which redirects there.
        "form-action": [SELF, *(_PROVIDERS[name][0] for name in SOCIALACCOUNT_PROVIDERS)],
        "base-uri": [NONE],
        "object-src": [NONE],
        "frame-ancestors": [NONE],
    }
}

# Limits. Each of the rest is an `Allowance`, beside what it limits.

LIMIT_FACTOR = max(1, env.count("FREECELL_LIMIT_FACTOR", default=1))
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
# Enough for a class behind one address. Those that answer 429 are by the minute, as its
# Retry-After is. accounts/mailing.py limits the mail to one address.
ACCOUNT_RATE_LIMITS = {
    "login": f"{180 * LIMIT_FACTOR}/m/ip",
    "login_failed": f"{180 * LIMIT_FACTOR}/m/ip,10/5m/key",
    **dict.fromkeys(
        ["signup", "reset_password", "reset_password_from_key"], f"{120 * LIMIT_FACTOR}/m/ip"
    ),
    "confirm_email": None,
}

# Logs, metrics and error reports

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"request_id": {"()": "core.monitoring.logs.RequestIdFilter"}},
    "formatters": {
        "json": {
            "class": "pythonjsonlogger.json.JsonFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s %(process)d %(message)s",
        },
        "plain": {"format": "%(levelname)s %(message)s"},
    },
    "handlers": {
        "stderr": {
            "class": "core.monitoring.logs.DiscreetHandler",
            "filters": ["request_id"],
            "formatter": "json" if FREECELL_PRODUCTION else "plain",
        }
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings repeat the line for each request.
        "django.request": {"level": "ERROR"},
        "freecell.requests": {"level": "INFO" if FREECELL_PRODUCTION or DEBUG else "WARNING"},
    },
}
METRICS = ["games.metrics.amber_ratio", "games.metrics.dailies_ahead"]
MOVE_ROUTES = {"upload", "move", "undo", "redo", "restart", "rewind", "finish"}  # timed as moves
METRICS_TOKEN = env.text("FREECELL_METRICS_TOKEN")
SENTRY_DSN = env.text("FREECELL_SENTRY_DSN")
