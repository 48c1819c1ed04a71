"""Why a move is illegal. The browser predicts the same codes, and is sent these words for them."""

from games.engine.cards import Card
from games.engine.messages import Message

WORDING = {
    # Translators: Why a move is refused. A card is a label such as Q♥ or 10♣, of any gender.
    "already_there": Message("The %(card)s is already there."),
    "buried_at_home": Message("Only the top card of a foundation can come back."),
    "home_to_cell": Message("A card from a foundation can only come back to a column."),
    "not_a_run": Message("The cards on the %(card)s are not in order, so it cannot move yet."),
    "run_to_home": Message("Cards go to the foundations one at a time."),
    # Translators: Both are cards. To go home is to go to the foundation.
    "out_of_turn": Message("The %(wanted)s must go home before the %(card)s."),
    "cell_taken": Message("That free cell already holds the %(card)s."),
    "run_to_cell": Message("A free cell holds only one card."),
    # Translators: Both are cards.
    "misfit": Message(
        "The %(card)s does not fit on the %(onto)s: columns build down in alternating colours."
    ),
    # Translators: The length is from 2 to 13.
    "room_for_one": Message("That run has %(length)s cards, and only 1 can move there right now."),
    # Translators: Both numbers are from 2 to 13.
    "too_long": Message(
        "That run has %(length)s cards, and only %(limit)s can move there right now."
    ),
}


class Refusal(Message):
    """A code of `WORDING`, and the values for its gaps.

    >>> str(Refusal("cell_taken", card=Card.parse("KD")))
    'That free cell already holds the K♦.'
    """

    __slots__ = ("code",)

    def __init__(self, code: str, /, **values: Card | int) -> None:
        # Without `super`, because listing a position's moves makes a hundred of these.
        self.code = code
        self.text = WORDING[code].text
        self.values = values
