"""A visitor who follows redirects and fills in a page's forms, without a browser."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import urlencode, urljoin

from tests.support.web_player import WebPlayer

MOST_REDIRECTS = 10


@dataclass
class Form:
    action: str
    hidden: dict = field(default_factory=dict)
    visible: dict = field(default_factory=dict)
    buttons: dict = field(default_factory=dict)  # what each adds when pressed, by its label


class Page(HTMLParser):
    """A page's words and its POST forms."""

    def __init__(self, html):
        super().__init__()
        self.forms, self._words = [], []
        self._form = self._button = None
        self.feed(html)

    @property
    def text(self):
        return re.sub(r"\s+", " ", "".join(self._words))

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        sends = {given["name"]: given.get("value") or ""} if "name" in given else {}
        if tag == "form" and given.get("method") == "post":
            self._form = Form(given.get("action", ""))
            self.forms.append(self._form)
        elif self._form and tag == "input":
            if given.get("type") == "hidden":
                self._form.hidden |= sends
            elif given.get("type") not in ("checkbox", "radio") or "checked" in given:
                self._form.visible |= sends
        elif self._form and tag == "button" and "form" not in given:
            self._button = len(self._words), sends

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None
        elif tag == "button" and self._button:
            (start, sends), self._button = self._button, None
            self._form.buttons["".join(self._words[start:]).strip()] = sends

    def handle_data(self, data):
        self._words.append(data)


class WebVisitor(WebPlayer):
    """`send` must lead to the site whose address is `origin`."""

    def __init__(self, send, origin):
        super().__init__(send, {"Origin": origin, "Accept": "text/html"})
        self.origin = origin
        self.path = self.reply = self.page = None

    def go(self, link):
        self.path = self._path_of(link)
        self._arrive(self.get(self.path))

    def reload(self):
        self.go(self.path)

    def submit(self, button, **fields):
        [form] = (each for each in self.page.forms if button in each.buttons)
        assert fields.keys() <= form.visible.keys()
        self.path = self._path_of(form.action)
        sent = form.hidden | form.visible | form.buttons[button] | fields
        self.submit_to(self.path, **sent)

    def submit_to(self, path, **fields):
        """For a form that a script sends, or a box that starts unticked."""
        self.path = path
        self._arrive(self._request(path, "POST", path, urlencode(fields)))

    def _path_of(self, link):
        url = urljoin(self.origin + (self.path or "/"), link)
        assert url.startswith(f"{self.origin}/")
        return url.removeprefix(self.origin)

    def _arrive(self, reply):
        for _ in range(MOST_REDIRECTS):
            if reply.location:
                self.path = self._path_of(reply.location)
                reply = self.get(self.path)
        assert reply.status == 200, reply
        self.reply, self.page = reply, Page(reply.text)
