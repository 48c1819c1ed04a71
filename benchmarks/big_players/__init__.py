"""A player with thousands of games, and a game with thousands of actions."""
