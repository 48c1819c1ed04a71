"""A game's clock, kept from the times at which the server hears from the player."""

from __future__ import annotations

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

LONGEST_SILENCE = timedelta(seconds=30)


@dataclass(frozen=True, slots=True)
class Clock:
    """The time counted up to `heard_at`, which is `None` while the clock stands still."""

    counted: timedelta = timedelta()
    heard_at: datetime | None = None
    longest_silence: timedelta = LONGEST_SILENCE

    @property
    def is_running(self) -> bool:
        return self.heard_at is not None

    def reading(self, now: datetime) -> timedelta:
        if self.heard_at is None:
            return self.counted
        # Two servers' clocks may differ a little, so a silence can seem negative.
        return self.counted + min(max(now - self.heard_at, timedelta()), self.longest_silence)

    def reported(self, reading: timedelta, now: datetime, *, after_silence: bool) -> Clock:
        """Take a browser's reading. It can add time, and stands in for the guess at a silence.

        >>> heard = datetime.fromisoformat("2026-05-01 12:00Z")
        >>> clock, now = Clock(timedelta(seconds=8), heard), heard + timedelta(hours=1)
        >>> reading = timedelta(seconds=20)
        >>> clock.reported(reading, now, after_silence=True).counted.seconds
        20
        >>> clock.reported(reading, now, after_silence=False).counted.seconds
        38
        """
        measured = self.counted if after_silence else self.reading(now)
        heard_at = now if self.is_running else None
        return replace(self, counted=max(measured, reading), heard_at=heard_at)

    def running(self, now: datetime) -> Clock:
        return replace(self, counted=self.reading(now), heard_at=now)

    def paused(self, now: datetime) -> Clock:
        return replace(self, counted=self.reading(now), heard_at=None)
