from base64 import b64decode
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.models import Event, Step
from games.packs.format import EVENT_COLUMNS, STEP_COLUMNS, Columns, encode

NUMBERS = st.integers(0, 2**63 - 1)
BY_TYPE = {
    "BooleanField": st.booleans(),
    "CharField": st.text(max_size=8),
    "TextField": st.text(max_size=8),
    "DateTimeField": st.datetimes(timezones=st.just(UTC)),
    "DurationField": st.timedeltas(timedelta(days=-9999), timedelta(days=9999)),
}
PARTS = [(Step, STEP_COLUMNS), (Event, EVENT_COLUMNS)]

AT = datetime(2026, 5, 10, 12, 0, 0, 123456, tzinfo=UTC)
STEPS = [
    (7, None, 0, "", True, True, "a", "winnable", 9, False, "8S>a", True, False, 1, "check:1", AT),
    (90, 7, 1, "8S>b", False, False, "b", "unknown", 5, True, "", False, True, 0, "", None),
]
EVENTS = [
    (1, "move", "one", None, 90, "8S>b", 0, False, True, AT, timedelta()),
    (2, "undo", "", 2, 7, "", 1, True, False, AT - timedelta(seconds=1), timedelta(seconds=2.5)),
]
# Never make these anew: databases and backups hold such bytes.
STEPS_IN_FORMAT_1 = (
    "AXicdZDBasMwDIbfxWcd4jVtsh72EjuOYpRYoSGebGynZZS9+6QsMCjsqO83/yf5YWZvzh8d9IcLmISZuLoN8RoCdAI9"
    "pXoV0ICV6TPeSAZjwPTvb4MRhGuNLgX8El7zSjBhKCRBZBdmpmc8RMxqMCglW8ONsp/Hquw+M+MQSKKVF4531gelYqUi"
    "+SscdSTM45W880QpqHfrBtVIvEt1QVWYHbl/F2UiX/5iF6fpuTPFMBf9BguN3lwW0U8xq0dWGZez3VW/Eeo1tuv61rZt"
    "09iXQ3s8gX7q5fsHsoB5YA=="
)
EVENTS_IN_FORMAT_1 = (
    "AXicLY1BDoIwEEXv0vWQtFgEXXgJl8aQAqM2lBZpS2KMd3damN1/78/Ml9k4dbiw802AuAMbtR0osMmtyIBFOzhGeMF3"
    "RB9anaWzySW+4uK1swRtNAZKQj7gvPVOHIrmQCgfo73meun2xaBGtG2n+pEEz69VDK6djfoQeSjjEcISkYTRz1cgmCJk"
    "k9qJiLpupJCSc1EeZHWEQvA8VOiN24+X1cZ+f6o0R7E="
)


def values_of(field):
    values = BY_TYPE.get(field.get_internal_type(), NUMBERS)
    return st.none() | values if field.null else values


@pytest.mark.parametrize(("model", "names"), PARTS, ids=["steps", "log"])
@given(data=st.data())
def test_whatever_the_fields_can_hold_comes_back(model, names, data):
    row = st.tuples(*(values_of(model._meta.get_field(name)) for name in names))
    rows = data.draw(st.lists(row, max_size=5))
    assert Columns(encode(names, rows)).rows(names) == rows


def test_a_pack_has_every_field():
    """A new field needs a new version of the format, and a value for the packs that lack it."""
    assert {field.attname for field in Step._meta.fields} == {*STEP_COLUMNS, "game_id"}
    assert {field.attname for field in Event._meta.fields} == {*EVENT_COLUMNS, "game_id", "id"}


def test_the_first_format_stays_readable():
    assert Columns(b64decode(STEPS_IN_FORMAT_1)).rows(STEP_COLUMNS) == STEPS
    assert Columns(b64decode(EVENTS_IN_FORMAT_1)).rows(EVENT_COLUMNS) == EVENTS


def test_a_later_format_is_refused_by_name():
    with pytest.raises(ValueError, match="format 2"):
        Columns(b"\2" + b64decode(STEPS_IN_FORMAT_1)[1:])
