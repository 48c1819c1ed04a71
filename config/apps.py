import logging

from django.apps import AppConfig
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db.backends.signals import connection_created

from core.db.poolers import adapt_connection
from core.monitoring.logs import hide_secrets_in_report


class ProjectConfig(AppConfig):
    """An app so that it can hold the commands that run the services."""

    name = "config"

    def ready(self) -> None:
        connection_created.connect(adapt_connection)
        if settings.SENTRY_DSN:
            _report_errors(settings.SENTRY_DSN)


def _report_errors(dsn: str) -> None:
    import sentry_sdk
    from sentry_sdk.integrations.logging import LoggingIntegration
    from sentry_sdk.utils import BadDsn

    try:
        # Only what is logged as an error. Requests and variables can hold passwords and tokens.
        sentry_sdk.init(
            dsn,
            integrations=[LoggingIntegration(level=None, event_level=logging.ERROR)],
            auto_enabling_integrations=False,
            data_collection={"stack_frame_variables": False, "user_info": False},
            auto_session_tracking=False,
            before_send=hide_secrets_in_report,
        )
    except BadDsn as error:
        raise ImproperlyConfigured(f"FREECELL_SENTRY_DSN is not a DSN: {error}") from error
