from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict

from games.daily.dates import FIRST_DAILY, latest_open_date
from games.engine.catalogue import Difficulty
from games.engine.deals import DEAL_RANGE_MESSAGE, parse_deal_number
from leaderboards.boards import Attempts, Filter, Order
from leaderboards.errors import Declined
from leaderboards.models import Report


class SortKeyField(forms.RegexField):
    def __init__(self) -> None:
        super().__init__(
            r"\A([0-9a-f]{2}){1,32}\Z",
            required=False,
            error_messages={"invalid": "That link to a page of the board is damaged."},
        )

    def clean(self, value: Any) -> bytes | None:
        return bytes.fromhex(super().clean(value)) or None


class BoardQuery(forms.Form):
    """A leaderboard's query string. Whatever in it is wrong is named, and takes its default."""

    only = forms.ChoiceField(
        choices=Filter.choices,
        required=False,
        error_messages={"invalid_choice": "The filters are all, unassisted and dark."},
    )
    attempts = forms.ChoiceField(
        choices=Attempts.choices,
        required=False,
        error_messages={"invalid_choice": "The attempts shown are either first or any."},
    )
    order = forms.ChoiceField(
        choices=Order.choices,
        required=False,
        error_messages={"invalid_choice": "A board is ordered by score, time or moves."},
    )
    after = SortKeyField()
    before = SortKeyField()

    def value_of(self, name: str) -> Any:
        self.is_valid()
        return self.cleaned_data.get(name) or None

    @property
    def chosen_filter(self) -> Filter:
        return Filter(self.value_of("only") or Filter.ALL)

    @property
    def chosen_attempts(self) -> Attempts:
        return Attempts(self.value_of("attempts") or Attempts.FIRST)

    @property
    def chosen_order(self) -> Order:
        return Order(self.value_of("order") or Order.SCORE)


class DayForm(forms.Form):
    day = forms.DateField(
        input_formats=["%Y-%m-%d"],
        error_messages=dict.fromkeys(["invalid", "required"], "Give the date as YYYY-MM-DD."),
    )

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day < FIRST_DAILY:
            raise forms.ValidationError(f"The first daily was on {FIRST_DAILY}.")
        if day > latest_open_date():
            raise forms.ValidationError(f"The daily of {day} has not begun.")
        return day


class DealForm(forms.Form):
    number = forms.CharField(error_messages={"required": DEAL_RANGE_MESSAGE})

    def clean_number(self) -> int:
        try:
            return parse_deal_number(self.cleaned_data["number"])
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        choices=Report.Reason.choices,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(["invalid_choice", "required"], "Please choose a reason."),
    )


class NicknameForm(forms.Form):
    """The rules for names are applied where one is given."""

    nickname = forms.CharField(required=False)


class LeagueForm(NicknameForm):
    name = forms.CharField(error_messages={"required": "Please give the league a name."})
    # The page chooses it, so that a form which is sent twice makes one league.
    id = forms.UUIDField(required=False)


class ChallengeForm(NicknameForm):
    difficulty = forms.ChoiceField(
        choices=[(each, each) for each in Difficulty],
        required=False,
        error_messages={"invalid_choice": "The difficulties are easy, medium, hard and expert."},
    )
    has_light = forms.BooleanField(required=False)
    league = forms.UUIDField(required=False)
    id = forms.UUIDField(required=False)

    def clean_difficulty(self) -> Difficulty:
        return Difficulty(self.cleaned_data["difficulty"] or Difficulty.MEDIUM)


def values_of(form: type[forms.Form], posted: QueryDict) -> dict[str, Any]:
    """Raises `Declined` with the first thing that is wrong."""
    filled = form(posted)
    if not filled.is_valid():
        raise Declined(next(iter(filled.errors.values()))[0])
    return filled.cleaned_data
