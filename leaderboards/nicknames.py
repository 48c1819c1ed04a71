"""Nicknames and leagues' names, which follow the rules for display names."""

from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext

from accounts.name_rules import name_key
from accounts.renaming import usable_name
from leaderboards.errors import Declined
from leaderboards.models import Participant


def allowed_name(typed: str) -> str:
    """The name as it will be shown. Raises `Declined`."""
    try:
        return usable_name(typed)
    except ValidationError as error:
        raise Declined(error.messages[0]) from None


def give_nickname(participant: Participant, typed: str, others: Iterable[Participant]) -> None:
    """Set it, without saving. The caller locks the league or match. Raises `Declined`."""
    display_name = participant.player.display_name if participant.player else ""
    # Their display name is not copied, so that renaming or hiding it takes effect here too.
    name = "" if " ".join(typed.split()) in ("", display_name) else allowed_name(typed)
    taken = {name_key(other.chosen_name) for other in others if other.pk != participant.pk}
    if name and name_key(name) in taken:
        raise Declined(
            gettext("Someone here has that name, or one very like it. Please choose another.")
        )
    participant.nickname, participant.nickname_hidden = name, False
