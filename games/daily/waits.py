"""Telling someone how long an open daily keeps something from them."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, datetime
from zoneinfo import ZoneInfo

from django.http import HttpRequest
from django.utils import timezone
from django.utils.translation import gettext

from accounts.models import Player
from accounts.players import current_player
from core.languages.formats import date_as
from games.daily.attempts import ranked_game
from games.daily.dates import closes_at, latest_open_date
from games.daily.time_zones import day_of, rule_in
from games.models import DailyEntry, PlayerZone


@dataclass(frozen=True, slots=True)
class Reader:
    """Who is being told. `zone` and `today` are `None` if we do not know where they are."""

    player: Player | None = None
    zone: str | None = None
    today: date | None = None

    @staticmethod
    def of(request: HttpRequest) -> Reader:
        player, day = current_player(request), day_of(request)
        return Reader(player) if day.is_guessed else Reader(player, day.browser_zone, day.date)

    @staticmethod
    def as_stored(player: Player | None) -> Reader:
        """For where there is no request."""
        if stored := player and PlayerZone.objects.filter(player=player).first():
            return Reader(player, stored.browser_zone, rule_in(stored).today(timezone.now()))
        return Reader(player)

    def when(self, moment: datetime) -> str:
        local = moment.astimezone(ZoneInfo(self.zone or "UTC"))
        if self.zone:
            # Translators: Fills %(when)s in "The wait ends …". The day is like Monday 1 March.
            text = gettext("%(day)s at %(time)s your time")
        else:
            # Translators: Fills %(when)s in "The wait ends …". The day is like Monday 1 March.
            text = gettext("%(day)s at %(time)s UTC")
        return text % {"day": date_as(local, "weekday"), "time": date_as(local, "time")}


@dataclass(frozen=True, slots=True)
class Wait:
    """For the daily of `day` to close or, if `ends_by_finishing`, for the reader to finish it.

    A closing time tells which date's daily a deal is. So unless the page `shows_the_day` anyway,
    someone who has yet to see that daily's cards gets the same time for every open daily.
    """

    day: date
    ends_by_finishing: bool = False
    shows_the_day: bool = False

    def words_for(self, reader: Reader) -> str:
        attempt = ranked_game(reader.player, self.day)
        is_past = reader.today is not None and self.day < reader.today
        if self.ends_by_finishing and attempt and attempt.is_playing:
            entry = DailyEntry.objects.filter(player=reader.player, date=self.day).first()
            when = reader.when(entry.deadline if entry else closes_at(self.day))
            # Translators: %(when)s is like "Monday 1 March at 18:30 your time".
            return gettext(
                "The wait ends once you have finished the daily, or when your time for it runs "
                "out on %(when)s."
            ) % {"when": when}
        is_exact = self.shows_the_day or attempt or is_past
        when = reader.when(closes_at(self.day if is_exact else latest_open_date()))
        if self.ends_by_finishing and not attempt and not is_past:
            # Translators: %(when)s is like "Monday 1 March at 18:30 your time".
            text = gettext(
                "The wait ends once you have finished that daily, or on %(when)s at the latest."
            )
        elif is_exact and not self.ends_by_finishing:
            # Translators: %(when)s is like "Monday 1 March at 18:30 your time".
            text = gettext("The wait ends when that daily closes for everyone, on %(when)s.")
        else:
            # Translators: %(when)s is like "Monday 1 March at 18:30 your time".
            text = gettext(
                "The wait ends when that daily closes for everyone, on %(when)s at the latest."
            )
        return text % {"when": when}
