from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.forms import model_to_dict

from accounts.models import Player
from games.daily.streaks import recount_streak
from games.models import Progress, Result
from games.totals import recount_results
from tests.support.members import assert_bands_count_the_standings, member

pytestmark = [pytest.mark.django_db, pytest.mark.both_ways]


def make_up(*arguments):
    call_command("make_up_players", *arguments, stdout=StringIO())


def test_it_adds_exactly_what_is_asked_and_can_add_more():
    make_up("--players=12")
    make_up("--players=3", "--wins=4")
    assert (Player.objects.count(), Result.objects.count()) == (15, 124)
    assert_bands_count_the_standings()


def test_the_totals_are_those_that_real_play_would_give():
    make_up("--players=15")
    for progress in Progress.objects.all():
        made_up = model_to_dict(progress)
        recount_results(progress)
        recount_streak(progress)
        assert model_to_dict(progress) == made_up


@pytest.mark.parametrize("real_player", [member, Player.objects.create])
def test_it_refuses_a_database_with_a_member_or_a_guest(real_player):
    real_player()
    with pytest.raises(CommandError, match="has real players"):
        make_up("--players=2")
    assert Player.objects.count() == 1


@pytest.mark.parametrize("argument", ["--players=0", "--wins=5", f"--wins={10**12}"])
def test_it_refuses_impossible_sizes(argument):
    with pytest.raises(CommandError, match=argument.partition("=")[0]):
        make_up(argument)
