"""Leagues: a leaderboard of people who know each other."""
