"""Display names: what one may hold, and when two count as the same."""

import unicodedata

import regex
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, override
from django_stubs_ext import StrOrPromise

LONGEST_NAME = 24
# One character as a reader sees it may be many code points, and folding makes more.
LONGEST_STORED_NAME = 120
LONGEST_KEY = 500
# Translators: Stands in for a name that a moderator has hidden.
HIDDEN_NAME = gettext_lazy("Name hidden")

# Joiners are part of Persian, Indic scripts and emoji; tags make up some flags; Mongolian has
# a vowel separator. Other format characters could reorder or hide the text around a name.
_FORBIDDEN = regex.compile(r"(?V1)[[\p{C}\p{Zl}\p{Zp}]--[\u200c\u200d\u180e\U000e0020-\U000e007f]]")
_INVISIBLE = regex.compile(r"[\p{Default_Ignorable_Code_Point}\u2800]")
_LEGIBLE = regex.compile(r"[\p{L}\p{N}\p{S}]")
_PILED_MARKS = regex.compile(r"\p{M}{6}")
_EMAIL_ADDRESS = regex.compile(r"\S@\S+\.\w\w")
_CHARACTER = regex.compile(r"\X")


def name_key(name: StrOrPromise) -> str:
    """The name without its case, its width and whatever cannot be seen.

    >>> name_key("ＡＣＥ  High") == name_key("ace high")
    True
    """
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKD", str(name)))
    # Going through upper case, and dropping its dot, joins Turkish's four forms of i.
    folded = visible.upper().casefold().replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def passes_for_hidden(name: str) -> bool:
    """Whether a reader in any language would take it for a name that has been hidden."""
    key = name_key(name)
    for language, _own_name in settings.LANGUAGES:
        with override(language):
            if key == name_key(HIDDEN_NAME):
                return True
    return False


def tidy_name(typed: str) -> str:
    """The name as it will be shown. Raises `ValidationError` if it cannot be one."""
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    text = ngettext(
        "A name can have at most %(count)s character.",
        "A name can have at most %(count)s characters.",
        LONGEST_NAME,
    )
    too_long = ValidationError(text % {"count": LONGEST_NAME})
    if len(name) > LONGEST_STORED_NAME or len(_CHARACTER.findall(name)) > LONGEST_NAME:
        raise too_long
    if forbidden := _FORBIDDEN.search(name):
        # Translators: The code is such as U+202E.
        text = _("A name cannot hold the unprintable character %(code)s.")
        raise ValidationError(text % {"code": f"U+{ord(forbidden[0]):04X}"})
    key = name_key(name)
    if len(key) > LONGEST_KEY:
        raise too_long
    if not _LEGIBLE.search(key):
        raise ValidationError(_("A name needs at least one letter, digit or symbol."))
    if _PILED_MARKS.search(key):
        raise ValidationError(_("That name has too many accents on one letter."))
    if _EMAIL_ADDRESS.search(key):
        raise ValidationError(_("Everyone can see this name, so it cannot be an email address."))
    return name
