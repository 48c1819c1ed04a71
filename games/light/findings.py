"""A finding on a position, and when a better one replaces the one stored."""

from __future__ import annotations

from dataclasses import dataclass, replace

from core.db import rows
from games.engine.moves import Line, format_line, parse_line
from games.engine.verdicts import Polish, Verdict
from games.models import Assessed, Step

# The effort behind every count that the light shows. More would seldom save a move.
COUNT_POLISH = Polish.QUICK


@dataclass(frozen=True, slots=True)
class Finding:
    """A verdict with its evidence: a line that plays under `auto_play`, or a count of positions."""

    verdict: Verdict
    states: int = 0
    searched_deeply: bool = False
    line: Line = ()
    auto_play: bool = True
    needs_auto_play_off: bool = False
    polish: Polish = Polish.NONE

    @property
    def is_winnable(self) -> bool:
        return self.verdict == Verdict.WINNABLE

    @property
    def is_lost(self) -> bool:
        return self.verdict == Verdict.LOST

    @property
    def wants_deeper_search(self) -> bool:
        return self.verdict == Verdict.UNKNOWN and not self.searched_deeply

    @property
    def has_count(self) -> bool:
        """Whether the line is short enough for its length to be shown. A first line is not."""
        return self.is_winnable and self.polish >= COUNT_POLISH

    def wants_polish(self, polish: Polish) -> bool:
        return self.is_winnable and self.polish < polish

    def fields(self) -> dict[str, str | int | bool]:
        """The finding as an `Assessed` row's fields."""
        return {
            "verdict": self.verdict.value,
            "states": self.states,
            "searched_deeply": self.searched_deeply,
            "line": format_line(self.line),
            "line_auto_play": self.auto_play,
            "needs_auto_play_off": self.needs_auto_play_off,
            "polish": self.polish.value,
        }


_FIELDS = tuple(Finding(Verdict.UNKNOWN).fields())


def finding_on(row: Assessed, *, auto_play: bool) -> Finding | None:
    """What the row has to tell a player with this auto-play setting, if anything."""
    if not row.verdict:
        return None
    if row.verdict != Verdict.WINNABLE:
        return Finding(Verdict(row.verdict), row.states, row.searched_deeply)
    if not row.line or (row.line_auto_play != auto_play and not row.needs_auto_play_off):
        return None
    return Finding(
        Verdict.WINNABLE,
        row.states,
        line=parse_line(row.line),
        auto_play=row.line_auto_play,
        needs_auto_play_off=row.needs_auto_play_off,
        polish=Polish(row.polish),
    )


def keep(row: Assessed, finding: Finding, *, auto_play: bool) -> Finding:
    """Store what the finding adds to the row, and return the best that is now known.

    Workers and requests write to the same rows without locks, so the write applies only if the
    row is as it was read. A step's count may be on show, with a hint, so that line stays.
    """
    while True:
        known = finding_on(row, auto_play=auto_play)
        if known and known.has_count and isinstance(row, Step):
            return known
        best = better(known, finding)
        if best == known:
            return best
        as_read = {name: getattr(row, name) for name in _FIELDS}
        if rows.update(row, best.fields(), **as_read):
            fill(row, best.fields())
            return best
        if not reread(row):
            return best


def reread(row: Assessed) -> bool:
    """Bring the row's finding up to date. Returns whether the row is still stored."""
    current = rows.again(row)
    if current:
        fill(row, {name: getattr(current, name) for name in _FIELDS})
    return current is not None


def keep_if_shorter(row: Assessed, finding: Finding, *, auto_play: bool) -> None:
    """`keep`, but a shorter line wins however polished the row's own is."""
    known = finding_on(row, auto_play=auto_play)
    if known and 0 < len(finding.line) < len(known.line):
        fields = replace(finding, polish=max(finding.polish, known.polish)).fields()
        rows.update(row, fields)
        fill(row, fields)
    else:
        keep(row, finding, auto_play=auto_play)


def better(known: Finding | None, new: Finding) -> Finding:
    """The more useful of two findings on one position. A line is never replaced by a longer one."""
    if known is None:
        return new
    if known.verdict == Verdict.UNKNOWN:
        return known if new.wants_deeper_search else new
    if not new.is_winnable or not known.wants_polish(new.polish):
        return known
    if new.auto_play != known.auto_play or len(new.line) < len(known.line):
        return new
    return replace(known, polish=new.polish)


def fill(row: Assessed, fields: dict[str, str | int | bool]) -> None:
    for name, value in fields.items():
        setattr(row, name, value)
