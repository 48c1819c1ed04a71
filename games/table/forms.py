"""What the table's requests may say."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.core.validators import RegexValidator
from django.utils import translation
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from core.web.forms import PlainJSON
from games.card_words import worded
from games.engine.catalogue import Difficulty
from games.engine.deals import DEAL_RANGE_MESSAGE, LAST_DEAL, parse_deal_number
from games.engine.moves import Move
from games.play import Action, Beginning, Command, Report, Signal, Upload
from games.play.uploads import MOST_ACTIONS

LARGEST_VERSION = 2**31 - 1
LONGEST_READING = timedelta(days=365)
# Translators: Keep the four English words: they are what an address must say.
_NO_SUCH_DIFFICULTY = gettext_lazy("The difficulties are easy, medium, hard and expert.")


class Malformed(Exception):
    """A request that the table's own page would never send. The message says what is wrong."""


def cleaned(form_class: type[forms.Form], data: Mapping[str, Any]) -> dict[str, Any]:
    """The form's values. Raises `Malformed`.

    Only its fields are asked, as making a form copies them all. So it can have no `clean` methods.
    """
    values, problems = {}, []
    for name, field in form_class.base_fields.items():
        try:
            values[name] = field.clean(field.widget.value_from_datadict(data, {}, name))
        except forms.ValidationError as error:
            with translation.override(None):  # Only a programmer can cause these.
                problems.append(f"{name}: {error.messages[0]}")
    if problems:
        raise Malformed(" ".join(problems))
    return values


class MoveField(forms.CharField):
    def clean(self, value: object) -> Move | None:
        text = super().clean(value)
        try:
            return Move.parse(text) if text else None
        except ValueError as error:
            raise forms.ValidationError(str(error)) from None


class MillisecondsField(forms.IntegerField):
    def clean(self, value: object) -> timedelta | None:
        count = super().clean(value)
        return None if count is None else timedelta(milliseconds=count)


class SeatForm(forms.Form):
    """`deal` is given only for an unsaved game."""

    deal = forms.IntegerField(
        required=False,
        min_value=1,
        max_value=LAST_DEAL,
        error_messages=dict.fromkeys(
            ["invalid", "min_value", "max_value"], lazy(worded, str)(DEAL_RANGE_MESSAGE)
        ),
    )


class BoardForm(SeatForm):
    version = forms.IntegerField(min_value=0, max_value=LARGEST_VERSION)


class RequestForm(forms.Form):
    request_id = forms.CharField(validators=[RegexValidator(r"\A[A-Za-z0-9_-]{1,64}\Z")])
    move = MoveField(required=False, max_length=4)


class CommandForm(RequestForm, BoardForm):
    abandon = forms.UUIDField(required=False)
    stop_auto_play = forms.BooleanField(required=False)


class ClockForm(forms.Form):
    signal = forms.TypedChoiceField(choices=[(each, each) for each in Signal], coerce=Signal)


class ReadingForm(forms.Form):
    milliseconds = MillisecondsField(
        required=False, min_value=0, max_value=LONGEST_READING // timedelta(milliseconds=1)
    )


class ReportForm(ClockForm, ReadingForm):
    after_silence = forms.BooleanField(required=False)
    sent_at = forms.DateTimeField(required=False)


class ActionForm(RequestForm, ReadingForm):
    action = forms.TypedChoiceField(choices=[(each, each) for each in Action], coerce=Action)
    auto_play = forms.NullBooleanField()
    rewind_moves = forms.IntegerField(required=False, min_value=1)


class UploadForm(ReportForm, BoardForm):
    """`actions` is a JSON list of what `ActionForm` takes. The first was made on `version`."""

    actions = forms.JSONField(decoder=PlainJSON)
    begun_offline = forms.BooleanField(required=False)
    abandon = forms.UUIDField(required=False)
    abandon_version = forms.IntegerField(required=False)
    stop_auto_play = forms.BooleanField(required=False)


def report_in(values: Mapping[str, Any]) -> Report:
    return Report(
        values["signal"], values["milliseconds"], values["after_silence"], values["sent_at"]
    )


def upload_in(values: Mapping[str, Any]) -> Upload:
    """The actions up to the first that cannot be read. Raises `Malformed` if that leaves none."""
    actions = values["actions"] if isinstance(values["actions"], list) else [None]
    commands: dict[str, Command] = {}
    version, fault = values["version"], ""
    # One more than an upload may hold is enough for it to be refused.
    for number, action in enumerate(actions[: MOST_ACTIONS + 1], start=1):
        try:
            command = _command_in(action, version)
            if command.request_id in commands:
                raise Malformed("request_id: An earlier action has the same one.")
        except Malformed as problem:
            fault = f"Action {number} cannot be read. {problem}"
            break
        commands[command.request_id] = command
        version += command.action != Action.HINT
    if not commands:
        raise Malformed(fault)
    beginning = values["deal"] and Beginning(
        values["deal"], values["begun_offline"], values["abandon"], values["abandon_version"]
    )
    return Upload(tuple(commands.values()), report_in(values), beginning, fault)


def _command_in(action: object, version: int) -> Command:
    if not isinstance(action, dict) or any(
        isinstance(each, dict | list) for each in action.values()
    ):
        raise Malformed("actions: Each must be an object of plain values, in a list.")
    values = cleaned(ActionForm, action)
    return Command(
        values["action"],
        values["request_id"],
        version,
        values["move"],
        auto_play=values["auto_play"],
        rewind_moves=values["rewind_moves"],
        reading=values["milliseconds"],
    )


class ChoiceForm(forms.Form):
    """`offline` names the question, so that an answer sent twice does not answer the next."""

    offline = forms.UUIDField()
    game = forms.UUIDField()


class LightSwitchForm(forms.Form):
    on = forms.BooleanField(required=False)


class NewDealForm(forms.Form):
    """A number, a difficulty, or neither for any deal."""

    number = forms.Field(required=False)
    difficulty = forms.TypedChoiceField(
        required=False,
        choices=[(each, each) for each in Difficulty],
        coerce=Difficulty,
        empty_value=None,
        error_messages={"invalid_choice": _NO_SUCH_DIFFICULTY},
    )

    def clean_number(self) -> int | None:
        if "number" not in self.data:
            return None
        try:
            return parse_deal_number(self.cleaned_data["number"])
        except ValueError as error:
            raise forms.ValidationError(worded(error)) from None
