"""Playing written moves through, where the notation leaves things unsaid.

It does not say whether auto-play was on, and a bare move into an empty column may carry a run.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.engine.messages import Message
from games.engine.moves import Line, Move
from games.engine.notation import WrittenMove, meanings_of
from games.engine.position import Position
from games.engine.rules import IllegalMove, play

# Under a second's work for each setting, and several times the longest game.
MOST_MOVES_TRIED = 25_000
_TOO_MANY_WAYS = Message(
    "Those moves can be read in too many ways. Give each run's length, as in 26v4."
)


class Transcript(NamedTuple):
    line: Line
    auto_play: bool


class _Setback(NamedTuple):
    played: int
    reasons: tuple[Message | str, ...]


def play_through(
    opening: Position, words: Sequence[WrittenMove], auto_play: bool | None
) -> Transcript:
    """The reading that plays through: one that wins if there is one, and otherwise the plainest.

    That has auto-play on, and one card in a bare move. Raises `IllegalMove`, naming the first
    move that no reading can play.
    """
    plainest = None
    setbacks: list[_Setback] = []
    for setting in (True, False) if auto_play is None else (auto_play,):
        for line, end in _ways_through(opening, words, setting, setbacks):
            if end.is_won:
                return Transcript(line, setting)
            plainest = plainest or Transcript(line, setting)
    if plainest:
        return plainest
    played, reasons = max(setbacks, key=lambda setback: setback.played)
    if played == len(words):
        raise IllegalMove(*reasons)
    word = words[played]
    # Translators: The move is as it was pasted, such as 3a, and the line is one of that text.
    which = Message(
        'Move %(number)s, "%(move)s" on line %(line)s, cannot be played.',
        number=played + 1,
        move=word.text,
        line=word.line,
    )
    raise IllegalMove(which, *reasons)


def _ways_through(
    opening: Position, words: Sequence[WrittenMove], auto_play: bool, setbacks: list[_Setback]
) -> Iterator[tuple[Line, Position]]:
    """Each line that plays to the end, depth first. The dead ends are added to `setbacks`."""
    line: list[Move] = []
    waiting: list[tuple[int, Move | None, Position]] = [(0, None, opening)]
    seen: set[tuple[int, Position]] = set()
    while waiting:
        played, move, position = waiting.pop()
        if move:
            line[played - 1 :] = [move]
        if played == len(words):
            yield tuple(line), position
            continue
        if len(seen) > MOST_MOVES_TRIED:
            setbacks.append(_Setback(len(words), (_TOO_MANY_WAYS,)))
            return
        try:
            meanings = meanings_of(words[played].text, position)
        except IllegalMove as illegal:
            setbacks.append(_Setback(played, illegal.messages))
            continue
        for meaning in reversed(meanings):
            after = play(position, meaning, auto_play=auto_play).position
            if (played, after) not in seen:
                seen.add((played, after))
                waiting.append((played + 1, meaning, after))
