"""The choice of light or dark: each value of `Preferences.appearance`, and its label."""

APPEARANCES = {"light": "Light", "dark": "Dark", "device": "Like my device"}
