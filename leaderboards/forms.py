from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.functional import lazy
from django.utils.translation import gettext, gettext_lazy

from core.languages.formats import date_as
from games.card_words import worded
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
            error_messages={
                "invalid": gettext_lazy("That link to a page of the board is damaged.")
            },
        )

    def clean(self, value: Any) -> bytes | None:
        return bytes.fromhex(super().clean(value)) or None


class BoardQuery(forms.Form):
    """A leaderboard's query string. Whatever in it is wrong is named, and takes its default."""

    only = forms.ChoiceField(
        choices=Filter.choices,
        required=False,
        error_messages={
            # Translators: all, unassisted and dark are typed in an address, and stay in English.
            "invalid_choice": gettext_lazy("The filters are all, unassisted and dark.")
        },
    )
    attempts = forms.ChoiceField(
        choices=Attempts.choices,
        required=False,
        error_messages={
            # Translators: first and any are typed in an address, and stay in English.
            "invalid_choice": gettext_lazy("The attempts shown are either first or any.")
        },
    )
    order = forms.ChoiceField(
        choices=Order.choices,
        required=False,
        error_messages={
            # Translators: score, time and moves are typed in an address, and stay in English.
            "invalid_choice": gettext_lazy("A board is ordered by score, time or moves.")
        },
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
        error_messages=dict.fromkeys(
            ["invalid", "required"], gettext_lazy("Give the date as YYYY-MM-DD.")
        ),
    )

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day < FIRST_DAILY:
            raise forms.ValidationError(
                gettext("The first daily was on %(date)s.") % {"date": date_as(FIRST_DAILY, "date")}
            )
        if day > latest_open_date():
            raise forms.ValidationError(
                gettext("The daily of %(date)s has not begun.") % {"date": date_as(day, "date")}
            )
        return day


class DealForm(forms.Form):
    number = forms.CharField(error_messages={"required": lazy(worded, str)(DEAL_RANGE_MESSAGE)})

    def clean_number(self) -> int:
        try:
            return parse_deal_number(self.cleaned_data["number"])
        except ValueError as error:
            raise forms.ValidationError(worded(error)) from None


class ReportForm(forms.Form):
    reason = forms.ChoiceField(
        choices=Report.Reason.choices,
        widget=forms.RadioSelect,
        error_messages=dict.fromkeys(
            ["invalid_choice", "required"], gettext_lazy("Please choose a reason.")
        ),
    )


class NicknameForm(forms.Form):
    """The rules for names are applied where one is given."""

    nickname = forms.CharField(required=False)


class LeagueForm(NicknameForm):
    name = forms.CharField(
        error_messages={"required": gettext_lazy("Please give the league a name.")}
    )
    # The page chooses it, so that a form which is sent twice makes one league.
    id = forms.UUIDField(required=False)


class ChallengeForm(NicknameForm):
    difficulty = forms.ChoiceField(
        choices=[(each, each) for each in Difficulty],
        required=False,
        error_messages={
            "invalid_choice": gettext_lazy("The difficulties are easy, medium, hard and expert.")
        },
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
