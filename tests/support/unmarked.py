"""Words in a template that no translation tag holds, whichever branch they are in."""

import re
from html.parser import HTMLParser

from django.template.base import Lexer, TokenType

SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-description", "aria-valuetext", "placeholder"}
SPOKEN_ATTRIBUTES |= {"title", "hx-confirm", "label"}
_NEVER_TRANSLATED = re.compile(r"FreeCell|&\w+;")
_WORD = re.compile(r"[A-Za-z]{2,}")
# In a tag, such as `include` with `title="Menu"`, a quoted text with a capital is for people.
_ARGUMENT = re.compile(r"""(?<!_\()(["'])([A-Z][a-z]+\b(?:(?!\1).)*)\1""")
_VOID = {"br", "hr", "img", "input", "link", "meta"}


class Words(HTMLParser):
    """The text that a page shows or speaks, apart from what is marked `translate="no"`."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._exempt = [], []
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs):
        is_exempt = ("translate", "no") in attrs or tag in ("script", "style")
        if not self._exempt and not is_exempt:
            self.texts += [text for name, text in attrs if text and name in SPOKEN_ATTRIBUTES]
        if tag not in _VOID and (self._exempt[-1:] == [tag] or (is_exempt and not self._exempt)):
            self._exempt.append(tag)

    def handle_endtag(self, tag):
        if self._exempt[-1:] == [tag]:
            self._exempt.pop()

    def handle_data(self, data):
        if not self._exempt:
            self.texts.append(data)


def with_words(texts):
    return [
        " ".join(text.split()) for text in texts if _WORD.search(_NEVER_TRANSLATED.sub("", text))
    ]


def unmarked_in(template):
    pieces, arguments, until = [], [], None
    for token in Lexer(template).tokenize():
        command = token.contents.split()[0] if token.token_type is TokenType.BLOCK else None
        if until:
            until = None if command == until else until
        elif command in ("blocktranslate", "comment"):
            until = f"end{command}"
        elif command == "block" and token.contents.endswith(("_class", "_attributes")):
            until = "endblock"
        elif token.token_type is TokenType.TEXT:
            pieces.append(token.contents)
        elif token.token_type is not TokenType.COMMENT and command != "translate":
            arguments += [text for _, text in _ARGUMENT.findall(token.contents)]
    return with_words(Words("".join(pieces)).texts + arguments)


if __name__ == "__main__":
    import sys
    from pathlib import Path

    for name in sys.argv[1:]:
        for text in unmarked_in(Path(name).read_text()):
            print(f"{name}: {text}")
