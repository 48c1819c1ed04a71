"""A match's result, or its result so far, for someone whose own attempt is over."""

from typing import NamedTuple

from leaderboards.matches.tracks import Track, tenths_on_clock, track_of
from leaderboards.models import Seat


class Entry(NamedTuple):
    """Only an attempt that is over has a place."""

    seat: Seat
    place: int | None
    track: Track
    tenths: int

    @property
    def home(self) -> int:
        return self.seat.most_home if self.seat.outcome else self.track[-1][1]


def place_of(seat: Seat, seats: list[Seat]) -> int:
    return 1 + sum(other.merit < seat.merit for other in seats if other.outcome)


class Outlook(NamedTuple):
    """Where one finished attempt stands."""

    place: int
    finished: int
    is_tied: bool
    others_are_playing: bool


def outlook_of(seat: Seat, seats: list[Seat]) -> Outlook:
    merits = [each.merit for each in seats if each.outcome]
    is_tied, are_playing = merits.count(seat.merit) > 1, any(each.is_playing for each in seats)
    return Outlook(place_of(seat, seats), len(merits), is_tied, are_playing)


def entries_of(seats: list[Seat]) -> list[Entry]:
    """Those who have finished, best first, and then those who are playing."""
    finished = sorted((seat for seat in seats if seat.outcome), key=lambda seat: seat.merit)
    return [Entry(seat, place_of(seat, seats), seat.track, seat.tenths) for seat in finished] + [
        Entry(seat, None, track_of(seat.game), tenths_on_clock(seat.game))
        for seat in seats
        if seat.is_playing and seat.game
    ]
