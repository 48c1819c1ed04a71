"""Choose the most telling of a move's purposes."""

from games.engine.moves import Line
from games.engine.position import Position
from games.engine.reasons.codes import Reason, Why
from games.engine.reasons.purposes import purposes
from games.engine.reasons.turns import turns_of

# A plan that reaches further than this explains nothing to a person.
FURTHEST_DELAY = 10


def hint_reason(position: Position, line: Line, *, auto_play: bool) -> Reason:
    """Why the first move of a winning line helps. Raises `IllegalMove` if the line does not play.

    >>> from games.engine.moves import parse_line
    >>> position = Position.parse("- - - - | QH KS | KH" + " | -" * 6)
    >>> reason = hint_reason(position, parse_line("KS>a QH>h KH>h KS>h"), auto_play=False)
    >>> reason.code.name, reason.card, reason.delay
    ('UNCOVERS_FOR_HOME', QH, 1)
    """
    first, *later = turns_of(position, line[: FURTHEST_DELAY + 1], auto_play=auto_play)
    best = max(purposes(first, later), key=lambda p: p.interest - p.reason.delay, default=None)
    return best.reason if best else Reason(Why.NEXT_STEP)
