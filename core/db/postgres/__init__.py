"""Our database engine for Postgres."""
