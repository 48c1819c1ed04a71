"""What the engine has to say. It speaks English itself, and the site translates."""

from collections.abc import Callable, Mapping

from games.engine.cards import Card


class Message:
    """A whole sentence with named gaps, and the values for them.

    The text is also its key in the translations. A value may be a `Card`, another message, or a
    tuple, which is listed.

    >>> str(Message("The %(card)s is already there.", card=Card.parse("TD")))
    'The 10♦ is already there.'
    """

    __slots__ = ("text", "values")

    def __init__(self, text: str, /, **values: object) -> None:
        self.text = text
        self.values: Mapping[str, object] = values

    def __str__(self) -> str:
        return self.filled(self.english, _in_english)

    @property
    def english(self) -> str:
        return self.text

    def filled(self, text: str, write: Callable[[object], str]) -> str:
        return text % {name: write(value) for name, value in self.values.items()}


class Counted(Message):
    """A message whose words depend on its `%(count)s`."""

    __slots__ = ("count", "plural")

    def __init__(self, text: str, plural: str, count: int, /, **values: object) -> None:
        super().__init__(text, count=count, **values)
        self.plural = plural
        self.count = count

    @property
    def english(self) -> str:
        return self.text if self.count == 1 else self.plural


class Term(Message):
    """A word that means other things elsewhere, so its translations are kept under a context."""

    __slots__ = ("context",)

    def __init__(self, context: str, text: str, /) -> None:
        super().__init__(text)
        self.context = context


class Grouped(int):
    """A value that is written with its thousands grouped."""

    def __str__(self) -> str:
        return f"{self:,}"


class CardName:
    """A value that names a card in words, where a `Card` gives its label."""

    __slots__ = ("card",)

    def __init__(self, card: Card) -> None:
        self.card = card

    def __str__(self) -> str:
        return self.card.name


class Explained(ValueError):
    """An error whose messages tell a player why. `str` gives them in English."""

    def __init__(self, *messages: Message | str) -> None:
        super().__init__(" ".join(map(str, messages)))
        self.messages = messages


def _in_english(value: object) -> str:
    if isinstance(value, tuple):
        return ", ".join(map(_in_english, value))
    return value.label if isinstance(value, Card) else str(value)
