"""From a file or a paste to lines of plain text, without what editors and terminals add."""

import re
import unicodedata

from charset_normalizer import from_bytes

from games.engine.board_text.errors import BoardError
from games.engine.messages import Message

LARGEST_BOARD_BYTES = 10 * 1024
# Room for the longest game that can be played here.
LARGEST_GAME_BYTES = 64 * 1024
NOT_TEXT = Message(
    "That file is not plain text. Pictures cannot be read, and nor can PDFs or spreadsheets. "
    "Type the cards in, or save them as text or CSV."
)
BOARD_TOO_LONG = Message("That text is over 10 KB, which is far too long for one board.")
GAME_TOO_LONG = Message(
    "That text is far too long. A board is never over 10 KB, nor a game with its moves over 64 KB."
)

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# The library expects prose, and by default it takes a page of suit symbols for garbage.
_MOST_MESS = 0.5
_TERMINAL_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
# NUL, the old end-of-file mark, and the selectors that make a suit symbol an emoji.
_PADDING = "\x00\x1a\ufe0e\ufe0f"
# What a Japanese keyboard gives for these keys, and NFKC leaves alone.
_JAPANESE_KEYS = str.maketrans("、。・「」", ",.·[]")
# Its hyphen key gives the mark for a long vowel, which in a word follows kana.
_JAPANESE_DASHES = re.compile("(?<![ぁ-ヿ])ー+")


def decoded(data: bytes) -> str:
    """The text of a file. Raises `BoardError`."""
    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=_MOST_MESS).best()
    if match is None:
        raise BoardError(NOT_TEXT)
    return str(match)


def text_of(source: str | bytes) -> str:
    """A paste or a file as text, unless it is too long for any game. Raises `BoardError`."""
    text = source if isinstance(source, str) else decoded(source[:LARGEST_GAME_BYTES])
    if (size_of(source) if isinstance(source, str) else len(source)) > LARGEST_GAME_BYTES:
        raise BoardError(GAME_TOO_LONG)
    return text


def size_of(text: str) -> int:
    return len(text.encode(errors="replace"))


def plain_lines(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", _TERMINAL_COLOURS.sub("", text))
    text = _JAPANESE_DASHES.sub(lambda run: "-" * len(run[0]), text.translate(_JAPANESE_KEYS))
    visible = "".join(c for c in text if c not in _PADDING and unicodedata.category(c) != "Cf")
    # Converting Windows line ends twice leaves two carriage returns.
    return visible.replace("\r\r\n", "\n").splitlines()
