"""Empties the database after a test that commits, for a fraction of the work of Django's `flush`.

That makes new files for every table on Postgres, and then all the permissions again.
"""

from django.db import connection, transaction

MADE_BY_MIGRATE = {"auth_permission", "django_content_type", "django_migrations"}


def empty_the_database():
    names = sorted(set(connection.introspection.table_names()) - MADE_BY_MIGRATE)
    tables = [connection.ops.quote_name(name) for name in names]
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":  # Waits for a server that is still writing.
            cursor.execute(f"LOCK TABLE {', '.join(tables)}")
        for table in tables:  # In any order, as foreign keys are checked at the commit.
            cursor.execute(f"DELETE FROM {table}")
