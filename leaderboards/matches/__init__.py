"""Matches: the same secret cards, one attempt each. Challenges, races and rated games are all one.

Locks are taken in the order player, pairing, match. A move locks only its game and its own seat,
so whatever follows from the end of a game is done afterwards, by `ending.settle`.
"""
