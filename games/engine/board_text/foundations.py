"""The foundations as people write them: a top card, or a suit and a rank in either order."""

import re
from collections.abc import Iterator, Sequence

from games.engine.board_text.errors import ENGLISH_LETTERS, BoardError, quoted
from games.engine.board_text.lines import Line
from games.engine.board_text.tokens import DASH, SUIT_SIGN, Kind, plain, tokens_in
from games.engine.cards import RANKS, SUIT_NAMES, SUITS
from games.engine.messages import Message

_SUIT = rf"(?:{'|'.join(SUIT_NAMES)}|[CDHS]|{SUIT_SIGN})"
_RANK = r"(?:1[0-3]|[0-9ATJQK])"
_JOINT = rf"""(?:{DASH}|["']?[:=] ?["']?| )?"""
_TOP = re.compile(
    rf"(?<!\w)(?:(?P<suit>{_SUIT}){_JOINT}(?P<rank>{_RANK})(?!{DASH}?{_SUIT}(?!{DASH}|\w))"
    rf"|(?P<rank_first>{_RANK}){_JOINT}(?P<suit_last>{_SUIT})|{_SUIT}|0)(?!\w)",
    re.IGNORECASE,
)
# Unless it is caught first, the D of a Dame passes for diamonds with nothing home.
_FOREIGN_TOP = re.compile(
    rf"(?<![\w-])(?:{_SUIT}(?:{DASH}|[:=])?[BDVR]|[BDVR]{DASH}?{_SUIT}"
    rf"|[BDVR] {SUIT_SIGN}|{SUIT_SIGN} [BDVR])(?![\w:=]|{DASH}| {_RANK}(?!\w| ?{SUIT_SIGN}))",
    re.IGNORECASE,
)
_DASHED_TOPS = re.compile(rf"(?:\W*(?:[CDHS]{DASH}{_RANK}|{_RANK}{DASH}[CDHS])\b){{1,4}}\W*", re.I)


def gives_foundations(line: Line) -> bool:
    """Whether the line can be nothing else, even without a label, like `H-6 C-0`."""
    return bool(_DASHED_TOPS.fullmatch(line.rest))


def read_foundations(lines: Sequence[Line]) -> tuple[int, ...]:
    """Each suit's top rank. A foundation may also be listed whole, from its Ace up."""
    tops: dict[int, int] = {}
    for line in lines:
        for suit, rank in _tops_on(line):
            if suit in tops and not 0 < tops[suit] == rank - 1:
                raise BoardError(
                    # Translators: The suit is a letter: C, D, H or S.
                    Message(
                        "The foundation %(suit)s is given twice on line %(line)s.",
                        suit=SUITS[suit],
                        line=line.number,
                    )
                )
            tops[suit] = rank
    return tuple(tops.get(suit, 0) for suit in range(len(SUITS)))


def _tops_on(line: Line) -> Iterator[tuple[int, int]]:
    # A card spelt out in words or drawn as one character is left to the tokenizer.
    text = line.rest
    for token in line.cards:
        text = text.replace(token.text, str(token.card)) if len(token.text) not in (2, 3) else text
    if foreign := _FOREIGN_TOP.search(text):
        raise BoardError(_not_a_foundation(foreign[0], line), ENGLISH_LETTERS)
    for match in _TOP.finditer(text):
        if suit := match["suit"] or match["suit_last"]:
            rank = plain(match["rank"] or match["rank_first"])
            yield (
                SUITS.index(plain(suit)[0]),
                int(rank) if rank.isdigit() else RANKS.index(rank) + 1,
            )
    unread = _TOP.sub(lambda match: " " * len(match[0]), text)
    if words := [token for token in tokens_in(unread) if token.kind is Kind.WORD]:
        word = re.split(r"[\s,;]", text[unread.index(words[0].text) :])[0]
        raise BoardError(_not_a_foundation(word, line))


def _not_a_foundation(word: str, line: Line) -> Message:
    # Translators: The word comes in quotation marks. H-6 and S-0 stay as they are.
    return Message(
        "%(word)s on line %(line)s is not a foundation. "
        "Write a suit and its top rank, such as H-6 or S-0.",
        word=quoted(word),
        line=line.number,
    )
