import pytest

from games import deals
from games.engine import catalogue, deal, solver
from games.engine.catalogue import Difficulty
from tests.support.positions import DEAL_4_WIN

pytestmark = pytest.mark.django_db


def test_a_catalogued_deal_needs_no_query(django_assert_num_queries):
    with django_assert_num_queries(0):
        facts = deals.facts_of(617)
    assert (facts.par, facts.pending) == (catalogue.entry(617).par, False)


def test_a_worker_studies_any_other_deal_once(run_jobs):
    assert deals.facts_of(500_000) == deals.DealFacts(pending=True)
    deals.ask_for_facts(500_000)
    deals.ask_for_facts(500_000)
    assert run_jobs() == 1
    facts = deals.facts_of(500_000)
    assert (facts.par, facts.pending) == (len(solver.solve(deal(500_000)).line), False)
    assert facts.difficulty in Difficulty


def test_a_lost_deal_has_no_par(run_jobs):
    deals.ask_for_facts(11982)
    run_jobs()
    assert deals.facts_of(11982) == deals.DealFacts()


def test_only_a_shorter_line_replaces_the_shortest_and_par_stays():
    par = deals.par_of(4)
    for line in (DEAL_4_WIN + DEAL_4_WIN[:1], DEAL_4_WIN, DEAL_4_WIN + DEAL_4_WIN[:2]):
        deals.record_line(4, line)
    assert (deals.shortest_line(4), deals.par_of(4)) == (DEAL_4_WIN, par)


@pytest.mark.parametrize("difficulty", Difficulty)
def test_a_random_deal_has_the_difficulty_asked_for_and_avoids_what_it_must(difficulty):
    numbers = catalogue.numbers(difficulty)
    avoid = set(numbers[1::2])
    chosen = {deals.random_deal(difficulty, avoid=avoid) for _ in range(20)}
    assert not chosen & avoid
    assert {deals.difficulty_of(number) for number in chosen} == {difficulty}
