"""Which copy of the site the service worker is told to keep."""

import json
import re

import pytest

from games.pages import offline


def kept(client, query="", **headers):
    script = client.get(f"/service-worker.js{query}", headers=headers).text
    return json.loads(re.match(r"self.offline = (.*);", script)[1])


def test_the_query_names_the_language_and_the_court_letters(client):
    own = kept(client, "?language=fr&courts=own", accept_language="de")
    english = kept(client, "?language=fr&courts=english")
    assert own["headers"] == {"X-Offline-Copy": "yes", "Accept-Language": "fr"}
    assert english["headers"] == own["headers"] | {"X-English-Courts": "yes"}
    assert own["cache"] != english["cache"]


def test_a_page_from_an_earlier_release_gets_the_request_s_language(client):
    assert kept(client, accept_language="de") == kept(client, "?language=de&courts=own")


@pytest.mark.parametrize("name", ["language", "courts"])
@pytest.mark.parametrize("value", ["", "xx"])
def test_a_bad_query_is_refused_with_its_cause(client, name, value):
    response = client.get("/service-worker.js", {name: value})
    assert response.status_code == 400
    assert response.text.startswith(f"{name}: ")


def test_a_changed_translation_replaces_the_copy(settings, tmp_path):
    settings.LOCALE_PATHS = [tmp_path]
    before, _ = offline._what_is_kept.__wrapped__()
    (tmp_path / "other.mo").write_bytes(b"changed")
    assert offline._what_is_kept.__wrapped__()[0] != before
