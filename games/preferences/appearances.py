"""The choice of light or dark: each value of `Preferences.appearance`, and its label."""

from django.utils.translation import pgettext_lazy

APPEARANCES = {
    "light": pgettext_lazy("appearance", "Light"),
    "dark": pgettext_lazy("appearance", "Dark"),
    "device": pgettext_lazy("appearance", "Like my device"),
}
