"""Taking, changing and hiding display names."""

from django import forms
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.addresses.ownership import TIME_TO_CONFIRM, unopened
from accounts.listing import announce_listing
from accounts.models import Player, RefusedName
from accounts.name_rules import LONGEST_NAME, name_key, passes_for_hidden, tidy_name

_TAKEN = _("That name, or one very like it, is taken.")


def _help_text() -> str:
    # Translators: A script is a writing system, such as Latin or kanji.
    return ngettext(
        "Shown on leaderboards. Up to %(count)s character, in any script.",
        "Shown on leaderboards. Up to %(count)s characters, in any script.",
        LONGEST_NAME,
    ) % {"count": LONGEST_NAME}


class DisplayNameField(forms.CharField):
    def __init__(self) -> None:
        super().__init__(
            label=_("Display name"),
            help_text=lazy(_help_text, str)(),
            widget=forms.TextInput({"autocomplete": "nickname", "dir": "auto"}),
        )


class RenameForm(forms.Form):
    display_name = DisplayNameField()


def usable_name(typed: str) -> str:
    """The name as it will be shown. Raises `ValidationError` if nobody can have it."""
    name = tidy_name(typed)
    if passes_for_hidden(name) or RefusedName.objects.filter(key=name_key(name)).exists():
        raise ValidationError(_("That name cannot be used here. Please choose another."))
    return name


def available_name(typed: str, player: Player | None = None) -> str:
    """The name as it will be shown. Raises `ValidationError` if the player cannot have it."""
    name = usable_name(typed)
    holder = Player.objects.filter(name_key=name_key(name)).first()
    if holder and holder != player and not _lapsed().contains(holder):
        raise ValidationError(_TAKEN)
    return name


def rename(player: Player, typed: str) -> None:
    """Raises `ValidationError`, and changes nothing, if the player cannot have the name."""
    name = available_name(typed, player)
    try:
        with transaction.atomic():
            _lapsed().filter(name_key=name_key(name)).update(display_name="", name_key=None)
            Player.objects.filter(pk=player.pk).update(
                display_name=name, name_key=name_key(name), name_hidden=False
            )
    except IntegrityError:  # Somebody else took it since the check.
        raise ValidationError(_TAKEN) from None
    was_nameless = not player.display_name
    player.refresh_from_db(fields=["display_name", "name_key", "name_hidden"])
    if was_nameless:
        announce_listing(player)


@transaction.atomic
def set_name_hidden(player: Player, hidden: bool) -> None:
    """A hidden name is shown to nobody else, until its owner chooses a different one."""
    if player.name_key is None:
        return
    player.name_hidden = hidden
    player.save(update_fields=["name_hidden"])
    if hidden:
        RefusedName.objects.get_or_create(key=player.name_key)
    else:
        RefusedName.objects.filter(key=player.name_key).delete()


def _lapsed() -> QuerySet[Player]:
    """Those who never confirmed their address keep their name only until somebody wants it."""
    old = unopened().filter(date_joined__lt=timezone.now() - TIME_TO_CONFIRM)
    return Player.objects.filter(user__in=old)
