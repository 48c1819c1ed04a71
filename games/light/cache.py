"""Findings shared between games, whatever the order of a position's cells and columns."""

from dataclasses import replace

from core.db import rows
from games.engine.lines import translate
from games.engine.position import Position
from games.engine.rules import RULES_VERSION
from games.light.findings import Finding, finding_on, keep
from games.models import CachedVerdict


def recall(position: Position, *, auto_play: bool) -> Finding | None:
    row = rows.find(CachedVerdict, key=_key(position, auto_play))
    if row is None or not (finding := finding_on(row, auto_play=auto_play)):
        return None
    return _translated(finding, row.position, position)


def remember(position: Position, finding: Finding, *, auto_play: bool) -> None:
    row = CachedVerdict(key=_key(position, auto_play), board=str(position), **finding.fields())
    if not rows.insert_if_new(row) and (stored := rows.again(row)):
        keep(stored, _translated(finding, position, stored.position), auto_play=auto_play)


def row_for(position: Position, *, auto_play: bool) -> CachedVerdict:
    """The position's row, made if need be. Its cells and columns may be in another order."""
    key = _key(position, auto_play)
    return CachedVerdict.objects.get_or_create(key=key, defaults={"board": str(position)})[0]


def _key(position: Position, auto_play: bool) -> str:
    return f"{RULES_VERSION}:{auto_play:d}:{position.key}"


def _translated(finding: Finding, source: Position, target: Position) -> Finding:
    return replace(finding, line=translate(finding.line, source, target))
