"""A hint's reason, in the reader's language. Each sentence is written out whole."""

from django.utils.translation import gettext, gettext_lazy, ngettext, ngettext_lazy

from core.languages.formats import sentences
from games.card_words import card_label
from games.engine.cards import Card
from games.engine.reasons import Reason, Why

WORDS = {
    # Translators: This file's sentences say why a hinted move helps, and that move is their
    # subject. They are shown on a phone, so keep them short. A card is a label such as Q♥.
    Why.WINS: gettext_lazy("Wins the game."),
    Why.LETS_THE_REST_GO_HOME: gettext_lazy("Lets the rest go home, which wins the game."),
    # Translators: To go home is to go to the foundation.
    Why.UNCOVERS_FOR_HOME_AT_ONCE: gettext_lazy("Uncovers the %(card)s, which goes home at once."),
    # Translators: In these reasons the count is from 1 to 10 moves after the hinted one.
    Why.UNCOVERS_FOR_HOME: ngettext_lazy(
        "Uncovers the %(card)s, which goes home on the next move.",
        "Uncovers the %(card)s, which goes home %(count)s moves later.",
        "count",
    ),
    # Translators: The move takes away some of the cards that cover this one, but not all.
    Why.DIGS_FOR_HOME: ngettext_lazy(
        "Digs towards the %(card)s, which goes home on the next move.",
        "Digs towards the %(card)s, which goes home %(count)s moves later.",
        "count",
    ),
    # Translators: Both are cards. To take a card is to have it put on top.
    Why.UNCOVERS_TO_BUILD_ON: ngettext_lazy(
        "Uncovers the %(onto)s, which takes the %(card)s on the next move.",
        "Uncovers the %(onto)s, which takes the %(card)s %(count)s moves later.",
        "count",
    ),
    Why.DIGS_TO_BUILD_ON: ngettext_lazy(
        "Digs towards the %(onto)s, which takes the %(card)s on the next move.",
        "Digs towards the %(onto)s, which takes the %(card)s %(count)s moves later.",
        "count",
    ),
    Why.FREES_FOR_A_CARD: ngettext_lazy(
        "Frees the %(card)s, which moves onto the %(onto)s on the next move.",
        "Frees the %(card)s, which moves onto the %(onto)s %(count)s moves later.",
        "count",
    ),
    Why.FREES_FOR_A_COLUMN: ngettext_lazy(
        "Frees the %(card)s, which moves into an empty column on the next move.",
        "Frees the %(card)s, which moves into an empty column %(count)s moves later.",
        "count",
    ),
    Why.HELPS_TO_FREE_FOR_A_CARD: ngettext_lazy(
        "Helps to free the %(card)s, which moves onto the %(onto)s on the next move.",
        "Helps to free the %(card)s, which moves onto the %(onto)s %(count)s moves later.",
        "count",
    ),
    Why.HELPS_TO_FREE_FOR_A_COLUMN: ngettext_lazy(
        "Helps to free the %(card)s, which moves into an empty column on the next move.",
        "Helps to free the %(card)s, which moves into an empty column %(count)s moves later.",
        "count",
    ),
    Why.EMPTIES_A_COLUMN_TO_FILL: ngettext_lazy(
        "Empties a column for the %(card)s on the next move.",
        "Empties a column for the %(card)s %(count)s moves later.",
        "count",
    ),
    Why.BUILDS_A_RUN_TO_JOIN: ngettext_lazy(
        "Builds a run that the %(card)s joins on the next move.",
        "Builds a run that the %(card)s joins %(count)s moves later.",
        "count",
    ),
    Why.GIVES_A_PLACE: ngettext_lazy(
        "Gives the %(card)s a place to go on the next move.",
        "Gives the %(card)s a place to go %(count)s moves later.",
        "count",
    ),
    Why.SPLITS_FOR_A_CARD: ngettext_lazy(
        "Splits a run too long to move, "
        "so that the %(card)s can go onto the %(onto)s on the next move.",
        "Splits a run too long to move, "
        "so that the %(card)s can go onto the %(onto)s %(count)s moves later.",
        "count",
    ),
    Why.SPLITS_FOR_A_COLUMN: ngettext_lazy(
        "Splits a run too long to move, "
        "so that the %(card)s can go into an empty column on the next move.",
        "Splits a run too long to move, "
        "so that the %(card)s can go into an empty column %(count)s moves later.",
        "count",
    ),
    # Translators: The column is the one that the hinted card leaves.
    Why.HELPS_TO_CLEAR: ngettext_lazy(
        "Helps to clear its column, which is emptied on the next move.",
        "Helps to clear its column, which is emptied %(count)s moves later.",
        "count",
    ),
    Why.FREES_A_CELL: gettext_lazy("Frees a cell."),
    Why.FREES_A_CELL_TO_FILL: ngettext_lazy(
        "Frees a cell that the %(card)s needs on the next move.",
        "Frees a cell that the %(card)s needs %(count)s moves later.",
        "count",
    ),
    # Translators: The run is the one that starts with this card.
    Why.FREES_A_CELL_FOR_ROOM: ngettext_lazy(
        "Frees a cell, which makes room to move the run from the %(card)s on the next move.",
        "Frees a cell, which makes room to move the run from the %(card)s %(count)s moves later.",
        "count",
    ),
    Why.EMPTIES_A_COLUMN: gettext_lazy("Empties a column."),
    Why.EMPTIES_A_COLUMN_FOR_ROOM: ngettext_lazy(
        "Empties a column, which makes room to move the run from the %(card)s on the next move.",
        "Empties a column, "
        "which makes room to move the run from the %(card)s %(count)s moves later.",
        "count",
    ),
    # Translators: The card goes home, and no card that is left could have been put on it.
    Why.PUTS_AWAY: gettext_lazy("Puts away a card that nothing in play can be built on."),
    Why.COMPLETES_A_SUIT: gettext_lazy("Completes its suit."),
    # Translators: The hinted card goes home, and so this one can.
    Why.LEADS_HOME_AT_ONCE: gettext_lazy("Lets the %(card)s follow it home."),
    Why.LEADS_HOME: ngettext_lazy(
        "Lets the %(card)s follow it home on the next move.",
        "Lets the %(card)s follow it home %(count)s moves later.",
        "count",
    ),
    Why.MAKES_A_RUN: ngettext_lazy(
        "Makes a run of %(count)s card.", "Makes a run of %(count)s cards.", "count"
    ),
    Why.NEXT_STEP: gettext_lazy("This is the next step on the way to a win."),
}
# In place of those, where it matters that a run moves and not one card.
WORDS_FOR_A_RUN = {
    # Translators: The run is the one that starts with the card, and is put on the other card.
    Why.UNCOVERS_TO_BUILD_ON: ngettext_lazy(
        "Uncovers the %(onto)s, which takes the run from the %(card)s on the next move.",
        "Uncovers the %(onto)s, which takes the run from the %(card)s %(count)s moves later.",
        "count",
    ),
    Why.DIGS_TO_BUILD_ON: ngettext_lazy(
        "Digs towards the %(onto)s, which takes the run from the %(card)s on the next move.",
        "Digs towards the %(onto)s, which takes the run from the %(card)s %(count)s moves later.",
        "count",
    ),
    Why.FREES_FOR_A_CARD: ngettext_lazy(
        "Frees the run from the %(card)s, which moves onto the %(onto)s on the next move.",
        "Frees the run from the %(card)s, which moves onto the %(onto)s %(count)s moves later.",
        "count",
    ),
    Why.FREES_FOR_A_COLUMN: ngettext_lazy(
        "Frees the run from the %(card)s, which moves into an empty column on the next move.",
        "Frees the run from the %(card)s, which moves into an empty column %(count)s moves later.",
        "count",
    ),
    Why.HELPS_TO_FREE_FOR_A_CARD: ngettext_lazy(
        "Helps to free the run from the %(card)s, which moves onto the %(onto)s on the next move.",
        "Helps to free the run from the %(card)s, "
        "which moves onto the %(onto)s %(count)s moves later.",
        "count",
    ),
    Why.HELPS_TO_FREE_FOR_A_COLUMN: ngettext_lazy(
        "Helps to free the run from the %(card)s, "
        "which moves into an empty column on the next move.",
        "Helps to free the run from the %(card)s, "
        "which moves into an empty column %(count)s moves later.",
        "count",
    ),
    Why.EMPTIES_A_COLUMN_TO_FILL: ngettext_lazy(
        "Empties a column for the run from the %(card)s on the next move.",
        "Empties a column for the run from the %(card)s %(count)s moves later.",
        "count",
    ),
    Why.BUILDS_A_RUN_TO_JOIN: ngettext_lazy(
        "Builds a run that the run from the %(card)s joins on the next move.",
        "Builds a run that the run from the %(card)s joins %(count)s moves later.",
        "count",
    ),
    Why.GIVES_A_PLACE: ngettext_lazy(
        "Gives the run from the %(card)s a place to go on the next move.",
        "Gives the run from the %(card)s a place to go %(count)s moves later.",
        "count",
    ),
}


def reason_in_words(reason: Reason) -> str:
    """A sentence or two on the effect of a move, which whoever shows them has already named."""
    has_own_words = reason.is_run and reason.code in WORDS_FOR_A_RUN
    words = (WORDS_FOR_A_RUN if has_own_words else WORDS)[reason.code]
    values = {
        "card": reason.card and card_label(reason.card),
        "onto": reason.onto and card_label(reason.onto),
        "count": reason.length if reason.code is Why.MAKES_A_RUN else reason.delay,
    }
    return sentences(words % values, _following(reason.followers))


def _following(cards: tuple[Card, ...]) -> str:
    if not cards:
        return ""
    if len(cards) == 1:
        # Translators: After a sentence about a card that goes home. This one goes home next.
        return gettext("The %(card)s follows it.") % {"card": card_label(cards[0])}
    # Translators: After a sentence about a card that goes home. These go home next.
    words = ngettext(
        "%(count)s more card follows it.", "%(count)s more cards follow it.", len(cards)
    )
    return words % {"count": len(cards)}
