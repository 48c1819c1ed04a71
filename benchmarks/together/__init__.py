"""Leagues and the rating, on a throwaway Postgres: `python -m benchmarks.together`."""
