from base64 import b64decode
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.models import Event, Step
from games.packs.format import EVENT_COLUMNS, STEP_COLUMNS, Columns, encode
from tests.support.packing import NOT_PACKED

NUMBERS = st.integers(0, 2**63 - 1)
UUIDS = st.uuids().map(str)
BY_TYPE = {
    "BooleanField": st.booleans(),
    "CharField": st.text(max_size=8) | UUIDS | UUIDS.map(str.upper) | UUIDS.map("{}\n".format),
    "TextField": st.text(max_size=8),
    "DateTimeField": st.datetimes(timezones=st.just(UTC)),
    "DurationField": st.timedeltas(timedelta(days=-9999), timedelta(days=9999)),
}
PARTS = [(Step, STEP_COLUMNS), (Event, EVENT_COLUMNS)]

AT = datetime(2026, 5, 10, 12, 0, 0, 123456, tzinfo=UTC)
ID = "0b0e5c1e-8f0a-4f4b-9d57-3c1f6a2b7e90"
STEPS = [
    (7, None, 0, "", True, True, "a", "winnable", 9, False, "8S>a", True, False, 1),
    (90, 7, 1, "8S>b", False, False, "b", "unknown", 5, True, "", False, True, 0),
]
EVENTS = [
    (1, "move", "one", None, 90, "8S>b", 0, False, True, AT, timedelta()),
    (2, "undo", ID, 2, 7, "", 1, True, False, AT - timedelta(seconds=1), timedelta(seconds=2.5)),
]
# Never make these anew: databases and backups hold such bytes.
STEPS_IN_FORMAT_1 = (
    "AXicZYwxCoAwFEPv8ucMLSKti5dwLB1aqCCWL6il1/e3m7qEJLzEOQM7eDguOcOIUdCiRCC7zJHE32dJWEO+0jdQEKwz"
    "VDfmEHOSovDOR+VWTxhFO462bKTcttnv+UVpKO8f+G8xwA=="
)
EVENTS_IN_FORMAT_1 = (
    "AXicJYyxDoAgDET/hbkmLaDg4k84EgeNOCEkKn6/LXa5e+1dQyCgBYI6yxsVqJr3ooRLZsw1JQYR0GxGhM4bOft52jgu"
    "UWwPjjXdEZ6rRgYRaBsGcs5bshaRtLH9AB1hm9bV/e+XDwrmJqsLDlwejwpPS51XPB9qK36Q"
)


def values_of(field):
    values = BY_TYPE.get(field.get_internal_type(), NUMBERS)
    return st.none() | values if field.null else values


@pytest.mark.parametrize(("model", "names"), PARTS, ids=["steps", "log"])
@settings(max_examples=50)
@given(data=st.data())
def test_whatever_the_fields_can_hold_comes_back(model, names, data):
    row = st.tuples(*(values_of(model._meta.get_field(name)) for name in names))
    rows = data.draw(st.lists(row, max_size=5))
    assert Columns(names, encode(names, rows)).rows() == rows


def test_a_pack_has_every_field():
    """A new field needs a new version of the format, and a value for the packs that lack it."""
    for model, names in PARTS:
        fields = {field.attname for field in model._meta.fields}
        assert fields == {*names, "game_id", *NOT_PACKED[model]}


def test_the_first_format_stays_readable():
    assert Columns(STEP_COLUMNS, b64decode(STEPS_IN_FORMAT_1)).rows() == STEPS
    assert Columns(EVENT_COLUMNS, b64decode(EVENTS_IN_FORMAT_1)).rows() == EVENTS


def test_a_later_format_is_refused_by_name():
    with pytest.raises(ValueError, match="format 2"):
        Columns(STEP_COLUMNS, b"\2" + b64decode(STEPS_IN_FORMAT_1)[1:])
