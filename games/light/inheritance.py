"""What one step's finding says about the next, with no search."""

from dataclasses import replace
from typing import NamedTuple

from games.engine.lines import follow, reverse, salvage
from games.engine.moves import Move
from games.engine.verdicts import Polish, Verdict
from games.light import cache
from games.light.findings import COUNT_POLISH, Finding, finding_on
from games.models import Step


def from_parent(parent: Step, step: Step) -> Finding | None:
    """A lost position stays lost, and a line survives being followed or a reversible move."""
    auto_play = step.auto_play
    known = finding_on(parent, auto_play=auto_play)
    if known is None or known.is_lost:
        return known
    if not _plays_under(known, auto_play):
        return None
    before, after = parent.position, step.position
    if (rest := follow(known.line, before, after, auto_play=auto_play)) is not None:
        return replace(known, line=rest, needs_auto_play_off=False)
    if back := reverse(Move.parse(step.move), before, after, auto_play=auto_play):
        return Finding(Verdict.WINNABLE, line=(back, *known.line), auto_play=auto_play)
    return None


def from_child(step: Step) -> Finding | None:
    """The parent of a winnable step is won by moving to that step."""
    known = finding_on(step, auto_play=step.auto_play)
    if known is None or not _plays_under(known, step.auto_play):
        return None
    line = (Move.parse(step.move), *known.line)
    return replace(known, line=line, needs_auto_play_off=False, polish=Polish.NONE)


class Heritage(NamedTuple):
    """What a search for a step can start from: a finding, and the count before the move, or 0."""

    finding: Finding | None
    count_before: int = 0


def heritage_of(step: Step, *, auto_play: bool) -> Heritage:
    """The shorter of the step's own line and its parent's, mended. For workers: it replays."""
    own, parent = finding_on(step, auto_play=auto_play), step.parent
    known = parent and finding_on(parent, auto_play=auto_play)
    if parent and known is None and parent.depth == 0:
        # The game was unsaved until this move, so the count that the player saw is the cache's.
        known = cache.recall(parent.position, auto_play=auto_play)
    if not parent or not known or not _plays_under(known, auto_play):
        return Heritage(own)
    count = len(known.line) if known.has_count else 0
    line = salvage(known.line, parent.position, step.position, auto_play=auto_play)
    if line and (own is None or len(line) < len(own.line)):
        # A move of the line made out of turn is as good as following it.
        polish = COUNT_POLISH if len(line) < count else Polish.NONE
        own = Finding(Verdict.WINNABLE, line=line, auto_play=auto_play, polish=polish)
    return Heritage(own, count)


def _plays_under(finding: Finding, auto_play: bool) -> bool:
    return finding.is_winnable and finding.auto_play == auto_play
