"""The sample boards, and the ways in which people and spreadsheets save text."""

import csv
import io
from pathlib import Path

from PIL import Image

from games.engine import Position, deal

BOARDS = Path(__file__).parent.parent / "data" / "boards"
GOOD_BOARDS = {
    "617-columns.txt": deal(617),
    "617-lowercase-commas.txt": deal(617),
    "617-rows-titled-crlf.txt": deal(617),
    "617-rows.txt": deal(617),
    "617-suit-symbols-tabs.txt": deal(617),
    "take-back-fc-solve.txt": Position.parse(
        "9D KC 9H TS | 9S JS QC | JH JD 8D | TC 7S QD | TH 7H QS | JC KS QH | 7D 8H | KH TD | KD 8S"
    ),
}
REFUSED_BOARDS = {
    "bad-missing-5C.txt": "5C",
    "bad-twice-7D.txt": "7D",
    "bad-unknown-card.txt": "QX",
}
AS_TYPED = list(
    csv.DictReader((BOARDS / "as-typed/expected.tsv").read_text().splitlines(), delimiter="\t")
)
# Lines that are a board as rows, and another as columns.
EITHER_WAY = "Freecells: KD KC - -\nKS QD JS\nKH QS\nQC\n"
EITHER_WAY_AS_ROWS = "KD KC - - | KS KH QC | QD QS | JS | - | - | - | - | -"
EITHER_WAY_AS_COLUMNS = "KD KC - - | KS QD JS | KH QS | QC | - | - | - | - | -"


def picture(kind="PNG", side=40):
    file = io.BytesIO()
    Image.effect_noise((side, side), 90).save(file, kind)
    return file.getvalue()


def _as_table(text, separator, quote=""):
    rows = [line.replace(",", " ").split() for line in text.splitlines()]
    padded = [row + [""] * (9 - len(row)) for row in [*rows, [], []]]
    lines = (separator.join(f"{quote}{field}{quote}" for field in row) for row in padded)
    return "\r\n".join(lines).encode()


WAYS_OF_SAVING = {
    "as it is": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "no final newline": lambda text: text.rstrip().encode(),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    # Without its mark, UTF-16 is recognised only if it has no suit signs.
    "utf-16 unmarked": lambda text: text.encode("utf-16-le" if text.isascii() else "utf-16"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows title": lambda text: (
        "Partie gelöst?\n".encode("cp1252") + text.encode() if text.isascii() else text.encode()
    ),
    "title with a card": lambda text: f"Stuck as usual, on the 7D\n\n{text}".encode(),
    "blank lines around": lambda text: f"\n\n{text}\n \n".encode(),
    "double spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "a line of spaces": lambda text: text.replace("\n", "\n   \n", 1).encode(),
    "indented": lambda text: ("  " + text.replace("\n", " \n  ")).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "code fence": lambda text: f"```text\n{text}```\nAny ideas?".encode(),
    "lower case": lambda text: text.lower().encode(),
    "csv": lambda text: _as_table(text, ","),
    "quoted csv": lambda text: _as_table(text, ",", '"'),
    "semicolons": lambda text: b"sep=;\r\n" + _as_table(text, ";"),
    "tabs": lambda text: _as_table(text, "\t"),
}
