"""The settings that are on or off, as the page words and groups them."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class Switch(NamedTuple):
    name: str
    label: StrOrPromise
    explanation: StrOrPromise


SWITCHES = {
    "language": (
        Switch(
            "english_courts",
            _("J, Q, K on the cards"),
            _("Otherwise the Jack, Queen and King have this language’s letters."),
        ),
    ),
    "cards": (
        Switch(
            "large_print", _("Large-print cards"), _("Bigger ranks and suits, and one large pip.")
        ),
        Switch(
            "four_colour",
            _("Four-colour suits"),
            _("Clubs are blue and diamonds orange. Blue still counts as black, and orange as red."),
        ),
    ),
    "playing": (
        Switch(
            "light",
            _("Solve Light"),
            _(
                "Shows whether you can still win. Keep it off from the start, and take no hint, "
                "to win in the dark."
            ),
        ),
        Switch(
            "auto_play", _("Auto-play"), _("Cards that are no longer needed go home by themselves.")
        ),
        Switch("show_timer", _("Show the timer"), _("The clock runs even when it is hidden.")),
        Switch("show_score", _("Show the score"), _("You will still see it when you win.")),
        Switch("sound", _("Sound"), _("Quiet sounds as the cards move.")),
    ),
    "controls": (
        Switch("second_tap", _("Second tap"), _("Tap a card again to send it to its best spot.")),
        Switch(
            "one_tap",
            _("One-tap moves"),
            _(
                "A single tap sends a card to its best spot. To choose the place, drag the card, "
                "or hold it for a moment."
            ),
        ),
        Switch(
            "left_handed",
            _("Left-handed layout"),
            _("Mirrors the table, with the free cells on the right."),
        ),
        Switch(
            "letter_keys",
            _("Letter keys"),
            _("H for a hint, U to undo, R to rewind, N for a deal."),
        ),
    ),
    "daily": (
        Switch(
            "utc_day",
            _("Start the day at midnight UTC"),
            _("Otherwise it starts at your own midnight. A change takes effect when today ends."),
        ),
    ),
}
