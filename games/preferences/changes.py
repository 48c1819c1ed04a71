"""Reading a request to change settings."""

from collections.abc import Mapping

from django.conf import settings
from django.utils.translation import gettext

from accounts.models import Player
from core.languages.browser import is_spoken
from games.preferences.appearances import APPEARANCES
from games.preferences.switches import SWITCHES
from games.progress.unlocks import BACKS, TABLES, Look, unlocked_looks

_SWITCH_LABELS = {switch.name: switch.label for group in SWITCHES.values() for switch in group}
_LOOKS = {"card_back": BACKS, "table": TABLES}


class BadSetting(ValueError):
    """Its message is for the player, or in English if no page of ours could have sent that."""


def read_changes(posted: Mapping[str, str], player: Player | None) -> dict[str, bool | str]:
    """The settings named in `posted`, and only those: an old tab must not put the others back."""
    changes: dict[str, bool | str] = {}
    for name, value in posted.items():
        if name in _SWITCH_LABELS:
            changes[name] = _read_switch(str(_SWITCH_LABELS[name]), value)
        elif name in _LOOKS:
            changes[name] = _read_look(_LOOKS[name], value, player).key
        elif name == "appearance":
            changes[name] = _read_appearance(value)
        elif name == "language":
            changes[name] = _read_language(value)
        elif name != "csrfmiddlewaretoken":
            raise BadSetting(f"There is no setting called {name[:40]!r}.")
    if not changes:
        raise BadSetting("No setting was named.")
    return changes


def _read_switch(label: str, value: str) -> bool:
    if value not in ("on", "off"):
        raise BadSetting(gettext("%(setting)s must be on or off.") % {"setting": label})
    return value == "on"


def _read_appearance(value: str) -> str:
    if value not in APPEARANCES:
        raise BadSetting(f"Choose one of {', '.join(APPEARANCES)}.")
    return value


def _read_language(value: str) -> str:
    if value and not is_spoken(value):
        codes = ", ".join(code for code, _ in settings.LANGUAGES)
        raise BadSetting(f"Choose one of {codes}, or nothing for the browser's language.")
    return value


def _read_look(choices: tuple[Look, ...], key: str, player: Player | None) -> Look:
    look = next((look for look in choices if look.key == key), None)
    if look is None:
        raise BadSetting(f"Choose one of {', '.join(look.key for look in choices)}.")
    if look not in unlocked_looks(player):
        # Translators: The name of a card back or a table, and what it takes, such as "5 stars".
        text = gettext("%(look)s is still locked (%(requirement)s).")
        raise BadSetting(text % {"look": look.full_name, "requirement": look.requirement})
    return look
