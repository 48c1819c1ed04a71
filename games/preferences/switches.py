"""The settings that are on or off, as the page words and groups them."""

from typing import NamedTuple


class Switch(NamedTuple):
    name: str
    label: str
    explanation: str


SWITCHES = {
    "cards": (
        Switch("large_print", "Large-print cards", "Bigger ranks and suits, and one large pip."),
        Switch(
            "four_colour",
            "Four-colour suits",
            "Clubs are blue and diamonds orange. Blue still counts as black, and orange as red.",
        ),
    ),
    "playing": (
        Switch(
            "light",
            "Solve Light",
            "Shows whether you can still win. Keep it off from the start, and take no hint, "
            "to win in the dark.",
        ),
        Switch("auto_play", "Auto-play", "Cards that are no longer needed go home by themselves."),
        Switch("show_timer", "Show the timer", "The clock runs even when it is hidden."),
        Switch("show_score", "Show the score", "You will still see it when you win."),
        Switch("sound", "Sound", "Quiet sounds as the cards move."),
    ),
    "controls": (
        Switch("second_tap", "Second tap", "Tap a card again to send it to its best spot."),
        Switch(
            "one_tap",
            "One-tap moves",
            "A single tap sends a card to its best spot. To choose the place, drag the card, "
            "or hold it for a moment.",
        ),
        Switch(
            "left_handed",
            "Left-handed layout",
            "Mirrors the table, with the free cells on the right.",
        ),
        Switch("letter_keys", "Letter keys", "H for a hint, U to undo, R to rewind, N for a deal."),
    ),
    "daily": (
        Switch(
            "utc_day",
            "Start the day at midnight UTC",
            "Otherwise it starts at your own midnight. A change takes effect when today ends.",
        ),
    ),
}
