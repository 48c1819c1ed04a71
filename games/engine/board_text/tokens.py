"""The one tokenizer: any line becomes cards, gaps, separators and other words, each with its place.

Brackets, quoting marks and other punctuation make no token, but they keep their width.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from games.engine.cards import DECK, KING, RANKS, SUIT_NAMES, SUITS, Card

SUIT_SIGN = "[♣♧♦♢♥♡♠♤]"
RANK = "(?:10|[2-9ATJQK])"
DASH = "[-‐‒–—−]"

_TAB = 8
_SUIT_LETTERS = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS")
_RANK_WORDS = "ACE TWO THREE FOUR FIVE SIX SEVEN EIGHT NINE TEN JACK QUEEN KING"
_SPELT_RANKS = dict(zip(_RANK_WORDS.split(), RANKS, strict=True)) | {"10": "T"}
# Unicode has sixteen places for each suit, in this order, with a Knight before the Queen.
_FIRST_PICTURE, _PICTURED_SUITS, _PICTURED_RANKS = 0x1F0A0, "SHDC", " A23456789TJ QK "
_PICTURES = {
    chr(_FIRST_PICTURE + 16 * block + place): Card.parse(rank + suit)
    for block, suit in enumerate(_PICTURED_SUITS)
    for place, rank in enumerate(_PICTURED_RANKS)
    if rank != " "
}
# Bube and Dame, and Valet, Dame and Roi. Their suits may be Pik or pique, Kreuz, Karo or trèfle.
_FOREIGN_COURTS = {"B": 11, "V": 11, "D": 12, "R": 13}
_FOREIGN_RANK = "(?:[BDVR]|Bube|Dame|K[öÖ]nig|Valet|Roi)"
_FOREIGN_WITH_SIGN = rf"\b{_FOREIGN_RANK}[ ]?{SUIT_SIGN}|{SUIT_SIGN}[ ]?{_FOREIGN_RANK}\b"
_FOREIGN_COURT = re.compile(rf"[BDVR][CDHSKPT]|{_FOREIGN_WITH_SIGN}", re.IGNORECASE)
# Only a sign may come before its rank: "SA" or "DK" could be a slip, or another language's card.
_TOKEN = re.compile(
    rf"""
    (?P<CARD>
        \b{RANK}(?:[CDHS]\b|[ ]?{SUIT_SIGN})
        | {SUIT_SIGN}[ ]?{RANK}\b
        | \b(?:{RANK}|{"|".join(_SPELT_RANKS)})[ ]of[ ](?:{"|".join(SUIT_NAMES)})\b
        | [{"".join(_PICTURES)}]
    )
    | (?P<GAP>
        (?<![\w.])(?:{DASH}+|[*._·]+|empty|none|null|nil|blank)(?![\w.])
        | \[\s*\] | \(\s*\)
    )
    | (?P<FIELD>[,;\t])
    | (?P<BAR>[|])
    | (?P<WORD>{_FOREIGN_WITH_SIGN}|[^\s,;|"'`“”„‘’«»\[\](){{}}<>:=.!/\#+*•·‐‒–—−-]+)
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
# A card with a slip in it, half a card, or cards run together.
_NEAR_CARD = re.compile(
    rf"(?:10|[1-9ATJQK])[^0-9]|[0-9A-Z]{{1,2}}[CDHS]|[CDHS](?:1[0-3]|[1-9ATJQK])"
    rf"|{RANK}|[CDHS]|(?:{RANK}[CDHS]){{2,}}.?"
)


class Kind(Enum):
    CARD = auto()
    # A mark that says that a place is empty.
    GAP = auto()
    # The end of a field, so that two together leave an empty one.
    FIELD = auto()
    BAR = auto()
    WORD = auto()


class Token(NamedTuple):
    kind: Kind
    text: str
    # Characters from the start of the line.
    start: int

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def card(self) -> Card:
        if self.text in _PICTURES:
            return _PICTURES[self.text]
        rank, of, suit = plain(self.text).partition(" OF ")
        if of:
            return Card.parse(_SPELT_RANKS.get(rank, rank) + suit[0])
        code = rank.replace(" ", "").replace("10", "T")
        return Card.parse(code[::-1] if code[0] in SUITS else code)

    @property
    def is_near_card(self) -> bool:
        """Whether it is a card, or looks like a try at one."""
        is_slip = bool(_NEAR_CARD.fullmatch(plain(self.text)))
        return self.kind is Kind.CARD or is_slip or self.is_foreign_court

    @property
    def is_foreign_court(self) -> bool:
        """Whether it is a court card as German or French writes it, such as D♥ or RP."""
        return bool(_FOREIGN_COURT.fullmatch(self.text))

    @property
    def could_mean(self) -> set[Card]:
        """The cards of a foreign court's rank. Its suit is open, as C is hearts in French."""
        rank = _FOREIGN_COURTS.get(re.sub(r"\W", "", self.text)[0].upper(), KING)
        return {card for card in DECK if card.rank == rank}


def tokens_in(text: str, start: int = 0) -> list[Token]:
    tokens, widened = [], len(text[:start].expandtabs()) - start
    for match in _TOKEN.finditer(text, start):
        tokens.append(Token(Kind[match.lastgroup or ""], match[0], match.start() + widened))
        if match[0] == "\t":
            widened += _TAB - 1 - tokens[-1].start % _TAB
    return tokens


def plain(word: str) -> str:
    """The word in capitals, with letters for suit signs."""
    return word.upper().translate(_SUIT_LETTERS)
