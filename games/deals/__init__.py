"""Par, difficulty and the shortest known line of numbered deals."""

from games.deals.facts import (
    DealFacts,
    difficulty_of,
    facts_of,
    par_of,
    random_deal,
    record_line,
    shortest_line,
    stock_of_deals,
)
from games.deals.jobs import ask_for_facts, ensure_par

__all__ = [
    "DealFacts",
    "ask_for_facts",
    "difficulty_of",
    "ensure_par",
    "facts_of",
    "par_of",
    "random_deal",
    "record_line",
    "shortest_line",
    "stock_of_deals",
]
