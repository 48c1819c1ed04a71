"""Django's backend, with a health check that seldom needs a query."""

import select

from django.db.backends.postgresql import base


class DatabaseWrapper(base.DatabaseWrapper):
    def is_usable(self) -> bool:
        """A server that ends a connection says so, so an idle one with nothing to read is sound."""
        if self.connection and not self.connection.closed and not self.errors_occurred:
            news = select.poll()
            news.register(self.connection, select.POLLIN)
            if not news.poll(0):
                return True
        return super().is_usable()
