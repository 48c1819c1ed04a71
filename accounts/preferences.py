"""A player's settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any


@dataclass(frozen=True, slots=True)
class Preferences:
    light: bool = True
    auto_play: bool = True
    second_tap: bool = True
    one_tap: bool = False
    show_timer: bool = True
    show_score: bool = True
    card_back: str = "classic"
    table: str = "classic"
    appearance: str = "device"
    four_colour: bool = False
    large_print: bool = False
    left_handed: bool = False
    letter_keys: bool = True
    sound: bool = False
    utc_day: bool = False
    language: str = ""  # the browser's
    english_courts: bool = False

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Preferences:
        """Settings added since `stored` was saved take their defaults; retired ones are dropped."""
        return cls(**{f.name: stored[f.name] for f in fields(cls) if f.name in stored})

    def chosen(self) -> dict[str, Any]:
        """The settings that differ from their defaults."""
        usual = asdict(Preferences())
        return {name: value for name, value in asdict(self).items() if value != usual[name]}
