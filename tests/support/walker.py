"""Visitors who read the pseudo-language, and note any English in what they are sent."""

import re
from html import unescape
from itertools import count

from django.test import Client

from games.play import change_preferences
from tests.support.english import english_in, english_in_html, english_in_json
from tests.support.members import confirmed_member
from tests.support.pseudo_language import CODE, pseudo
from tests.support.studied_games import play_as

_PARTIALS = re.compile(r'hx-get="(/[^"]*)"')
_MALFORMED = re.compile(r"[a-z_]+: ")  # names a field that our own pages never get wrong


class Walker(Client):
    """It follows redirects, and fetches a page's htmx partials. `found` is {text: where}."""

    def __init__(self, found, **options):
        super().__init__(headers={"Accept-Language": CODE, "Accept": "text/html"}, **options)
        self.found = found

    def see(self, path, status=200, **query):
        return self._expect(status, self.get(path, query, follow=True))

    def send(self, path, status=200, /, **fields):
        return self._expect(status, self.post(path, fields, follow=True))

    def partial(self, path, **headers):
        return self.get(path, headers={"HX-Request": "true"} | headers)

    def request(self, **request):
        response = super().request(**request)
        self.found |= dict.fromkeys(_english_in_response(response), request["PATH_INFO"])
        if "HTTP_HX_REQUEST" not in request and "html" in response.get("Content-Type", ""):
            for path in set(_PARTIALS.findall(response.text)):
                self.partial(unescape(path))
        return response

    def _expect(self, status, response):
        assert response.status_code == status, (
            f"{response.status_code} from {response.request['PATH_INFO']}"
        )
        return response


def _english_in_response(response):
    kind = response.get("Content-Type", "")
    if response.streaming:  # the export
        return []
    if "json" in kind:
        return english_in_json(response.json())
    if "html" in kind:
        return english_in_html(response.text)
    # Plain text that is no refusal is boards and moves, or for programs.
    is_refusal = "plain" in kind and response.status_code >= 400
    return english_in(response.text) if is_refusal and not _MALFORMED.match(response.text) else []


class Walk:
    """What the visitors of one walk share."""

    def __init__(self, jobs, settings, sent_mail):
        self.jobs, self.settings, self.sent_mail = jobs, settings, sent_mail
        self.found = {}
        self._numbers = count(1)

    def member(self):
        player = confirmed_member(pseudo(f"Walker {next(self._numbers)}"))
        change_preferences(player, language=CODE)
        return player

    def visitor(self, player=None, **options):
        visitor = Walker(self.found, **options)
        if player and player.user:
            visitor.force_login(player.user)
        elif player:
            play_as(visitor, player)
        return visitor
