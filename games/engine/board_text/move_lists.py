"""Finding the moves that follow a board or a deal's number in a text."""

import re
from typing import NamedTuple

from games.engine.board_text.errors import BoardError, quoted
from games.engine.board_text.lines import labelled
from games.engine.board_text.tokens import Kind, tokens_in
from games.engine.cards import Card
from games.engine.deals import NAMED_DEAL
from games.engine.messages import Message
from games.engine.notation import WRITTEN_MOVE, WrittenMove
from games.engine.position import COLUMNS

_SETTING = re.compile(r"\W*auto[- ]?play\W*(?:is )?(on|off)\W*", re.IGNORECASE)
_HEADING = re.compile(r"^\W*(?:moves|solution)\b\W*(?!\d+\W*$|\d\W*$|\d\d?$)(?=\w)", re.IGNORECASE)
# Only the full stop or the bracket tells a move's number from a move.
_NUMBERING = re.compile(r"(?<!\S)\d+[.)](?=\s+\w)")
_JOINT = re.compile(r"(?<![\w-])([1-8a-d])(?:->|[-–>→])([1-8a-dh])(?=v|\b(?!-))")
_PUNCTUATION = "\"'`“”‘’[]()>•*.-"
_TRY_AT_A_MOVE = re.compile(r"(?=.*\d)\w{1,4}")
_FEWEST_AMONG_WORDS = 3


class MoveList(NamedTuple):
    """`auto_play` is `None` unless the text says how the game was played."""

    words: list[WrittenMove]
    auto_play: bool | None

    def __str__(self) -> str:
        setting = [] if self.auto_play is None else [setting_line(self.auto_play)]
        return "\n".join([*setting, " ".join(word.text for word in self.words)])


def setting_line(auto_play: bool) -> str:
    return "Auto-play: on" if auto_play else "Auto-play: off"


def split_off_moves(texts: list[str]) -> tuple[list[str], MoveList | None]:
    """The lines before the moves, and the moves. Raises `BoardError` for a mistyped one."""
    start = _first_line_of_moves(texts)
    if start is None:
        return texts, None
    words = [
        word
        for number, text in enumerate(texts[start:], start=start + 1)
        for word in _moves_on(number, text)
    ]
    settings = {match[1].lower() == "on" for text in texts if (match := _SETTING.fullmatch(text))}
    if len(settings) > 1:
        raise BoardError(
            Message("That text has auto-play both on and off. Leave one of those lines out.")
        )
    named = NAMED_DEAL.match(texts[start].strip())
    head = texts[:start] + ([named[0]] if named else [])
    return head, MoveList(words, settings.pop() if settings else None)


def _first_line_of_moves(texts: list[str]) -> int | None:
    """A move such as `3h` is also a card, so a line of those is told by what stands above it."""
    lines = [_words(text) for text in texts]
    last_of_board = max((n for n, words in enumerate(lines) if _is_board(words)), default=-1)
    board = [words for words in lines[: last_of_board + 1] if _is_mostly_cards(words)]
    above = {card for words in board for card in _cards(words)}
    is_whole = not above or texts[last_of_board].count("|") == len(COLUMNS)
    has_opening = bool(above)
    is_game = any(map(_SETTING.fullmatch, texts))
    is_in_capitals = any(word.isupper() for words in board for word in words)
    for index, words in list(enumerate(lines))[last_of_board + 1 :]:
        has_opening |= bool(NAMED_DEAL.match(texts[index].strip()))
        is_number = not has_opening and bool(re.fullmatch(r"\W*\d+\W*", texts[index]))
        is_all_moves = bool(words) and all(map(WRITTEN_MOVE.fullmatch, words))
        # In capitals, a card that the board has already is more likely a slip.
        repeats_a_card = texts[index].islower() and above.intersection(_cards(words))
        is_no_column = (is_whole and has_opening) or repeats_a_card
        is_unlike_board = is_game or (is_in_capitals and texts[index].islower())
        if not (is_no_column or is_unlike_board) and _could_be_foreign_courts(texts[index], above):
            continue
        if not is_number and (_is_mostly_moves(words) or (is_all_moves and is_no_column)):
            return index
        has_opening |= is_number
        above.update(_cards(words) if is_all_moves else ())
    return None


def _could_be_foreign_courts(text: str, above: set[Card]) -> bool:
    """DH is a move, and also a Dame of hearts that the board would otherwise count as home."""
    words = labelled(0, text).of_kind(Kind.WORD)
    are_courts = all(word.is_foreign_court for word in words)
    return are_courts and not all(word.could_mean <= above for word in words)


def _moves_on(number: int, text: str) -> list[WrittenMove]:
    words = _words(text)
    moves = [WrittenMove(word, number) for word in words if WRITTEN_MOVE.fullmatch(word)]
    if 2 * len(moves) < len(words) and not all(map(_TRY_AT_A_MOVE.fullmatch, words)):
        return []  # a remark
    if wrong := [word for word in words if not WRITTEN_MOVE.fullmatch(word)]:
        raise BoardError(
            # Translators: The word comes in quotation marks. The three moves stay as they are.
            Message(
                "%(word)s on line %(line)s is not a move. "
                "Write where from and then where to, such as 57, 6a or 3h.",
                word=quoted(wrong[0]),
                line=number,
            )
        )
    return moves


def _words(text: str) -> list[str]:
    named = NAMED_DEAL.match(text.strip())
    text = _NUMBERING.sub("", _HEADING.sub("", text.strip()[named.end() if named else 0 :]))
    text = _JOINT.sub(r"\1\2", text)
    return [word for each in re.split(r"[\s,;|]+|^:", text) if (word := each.strip(_PUNCTUATION))]


def _cards(words: list[str]) -> list[Card]:
    tokens = tokens_in(" ".join(word for word in words if ">" not in word))
    return [token.card for token in tokens if token.kind is Kind.CARD]


def _is_board(words: list[str]) -> bool:
    """Whether the line is mostly cards, and some of them can be no move."""
    has_plain_card = bool(_cards([word for word in words if not WRITTEN_MOVE.fullmatch(word)]))
    return has_plain_card and _is_mostly_cards(words) and not _is_mostly_moves(words)


def _is_mostly_cards(words: list[str]) -> bool:
    """It leaves room for a label of two words before a single card."""
    return 3 * len(_cards(words)) >= len(words)


def _is_mostly_moves(words: list[str]) -> bool:
    moves = [word for word in words if WRITTEN_MOVE.fullmatch(word)]
    plain = [word for word in moves if not _cards([word])]
    if len(moves) == len(words):
        return 2 * len(plain) >= len(words) > 0
    return len(plain) >= _FEWEST_AMONG_WORDS and 2 * len(moves) > len(words)
