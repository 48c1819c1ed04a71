"""What a lesson is made of."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from enum import StrEnum

from django.utils.translation import gettext

from games.card_words import card_label, court_letters
from games.engine.position import Position
from games.light import Light

_CARD_GAP = re.compile(r"%\((\w[CDHS])\)s")


class Goal(StrEnum):
    """Where a step's card is to go. Every legal place of that kind is right."""

    HOME = "home"
    CELL = "cell"
    CARD = "card"
    EMPTY_COLUMN = "empty column"
    REWIND = "rewind"  # no card moves: the last move is taken back


@dataclass(frozen=True, slots=True, kw_only=True)
class Step:
    """One move to make. The table itself explains an illegal one."""

    teaching: str
    task: str
    hint: str
    goal: Goal
    card: str = ""
    # The corrections of a legal move: of another card, and of this card to another kind of place.
    wrong_card: str
    wrong_place: str = ""
    starts_with_arrow: bool = False
    # Written down, because the web process never searches. A test holds it to the solver.
    light: Light | None = None

    def worded(self) -> Step:
        return replace(
            self,
            teaching=_worded(self.teaching),
            task=_worded(self.task),
            hint=_worded(self.hint),
            wrong_card=_worded(self.wrong_card),
            wrong_place=_worded(self.wrong_place),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Lesson:
    """Its texts are keys in the translations, with a gap such as `%(QH)s` for each card."""

    title: str
    opening: Position
    steps: tuple[Step, ...]
    ending: str
    # The lesson's own, whatever the player's setting: its words say which cards go home.
    auto_play: bool = True

    @property
    def shows_light(self) -> bool:
        return any(step.light for step in self.steps)

    def worded(self) -> Lesson:
        """In the reader's language and court letters."""
        steps = tuple(step.worded() for step in self.steps)
        return replace(self, title=_worded(self.title), steps=steps, ending=_worded(self.ending))


def _worded(text: str) -> str:
    jack, queen, king = court_letters()
    cards = {code: card_label(code) for code in _CARD_GAP.findall(text)}
    return gettext(text) % {"jack": jack, "queen": queen, "king": king, **cards}
