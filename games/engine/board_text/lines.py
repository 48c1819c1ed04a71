"""A text as lines of tokens, each with the label that it begins with."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import pairwise, takewhile

from games.engine.board_text.tokens import DASH, SUIT_SIGN, Kind, Token, tokens_in
from games.engine.position import COLUMNS


class Label(Enum):
    NONE = auto()
    HOME = auto()
    CELLS = auto()
    COLUMN = auto()
    ROW = auto()
    # A heading for all the columns or rows.
    TABLEAU = auto()
    # A number or a colon alone, which may mark a column or a row.
    MARK = auto()


_NAMES = {
    Label.HOME: r"home[ _]?cells?|homes?|foundations?(?:[ _]piles?)?|founds?|goals?",
    Label.CELLS: r"free[ _-]?cells?|free|fc|cells?|reserves?",
    Label.TABLEAU: r"tableaux?(?:[ _]piles)?|columns|cascades|piles|stacks|board|position|layout",
    Label.COLUMN: r"col(?:umn)?\.?|cascade|pile|stack|tableau(?=[ #]*\d ?:)|[ct](?=\d ?:)",
    Label.ROW: r"row|r(?=\d\d? ?:)",
}
_NAME = "|".join(
    f"(?P<{label.name}>{_NAMES[label]})"
    for label in (Label.HOME, Label.CELLS, Label.COLUMN, Label.TABLEAU, Label.ROW)
)
_INDEX = rf"(?P<index>\d\d?|(?<= )[a-d](?= ?:))(?!\w|{DASH}\w| ?{SUIT_SIGN}(?!\w))"
_DECORATION = r"""[\s"'“”‘’*_`|,;\[({=-]*"""
_NAMED = rf"""(?:{_NAME})(?:[ #_]*{_INDEX}|\b)["'”’*_`]*(?P<colon> ?[:=][*_]*)?"""
_OPENING_LABEL = re.compile(rf"(?P<before>{_DECORATION}){_NAMED}", re.IGNORECASE)
_ANY_LABEL = re.compile(rf"\b{_NAMED}", re.IGNORECASE)
_MARK = re.compile(
    rf"""(?P<before>{_DECORATION})(?:\#?{_INDEX}["'”’]?(?P<colon> ?[:.)\]])?|(?P<alone>:))"""
)
_QUOTING = re.compile(r"^(?:\s*(?:[>•◦‣▪●+]|//|#(?!\S)) ?)+")
_BULLET = re.compile(rf"\s*({DASH}|\*)(?: |$)")
_FEWEST_BULLETS = 3
_TOP_ROW = (Label.CELLS.name, Label.HOME.name)


@dataclass(frozen=True)
class Line:
    """`index` is the number in its label, and `rest` its text after that."""

    number: int
    text: str
    label: Label = Label.NONE
    index: int | None = None
    has_colon: bool = False
    # Where its label begins.
    margin: int = 0
    rest: str = ""
    tokens: tuple[Token, ...] = ()

    def of_kind(self, *kinds: Kind) -> list[Token]:
        return [token for token in self.tokens if token.kind in kinds]

    @cached_property
    def cards(self) -> list[Token]:
        return self.of_kind(Kind.CARD)

    @cached_property
    def marks(self) -> list[Token]:
        """Its cards, and the marks for empty places among them."""
        return self.of_kind(Kind.CARD, Kind.GAP)

    @property
    def is_blank(self) -> bool:
        return self.label is Label.NONE and not self.marks and not self.of_kind(Kind.WORD)

    @property
    def label_end(self) -> int:
        return len(self.text.removesuffix(self.rest).expandtabs())

    @cached_property
    def places(self) -> list[Token | None]:
        """Its cards in order, with `None` for each gap that a mark or an empty field keeps."""
        fields: list[list[Token]] = [[]]
        for token in self.tokens:
            if token.kind in (Kind.FIELD, Kind.BAR):
                fields.append([])
            else:
                fields[-1].append(token)
        # The separator after a label begins no field.
        if not fields[0] and self.label is not Label.NONE:
            del fields[0]
        while fields and not fields[-1]:
            del fields[-1]
        places = [[each if each.kind is Kind.CARD else None for each in field] for field in fields]
        return [place for field in places for place in field or [None]]


def lines_of(texts: list[str]) -> list[Line]:
    texts = _without_border(
        _without_bullets([_QUOTING.sub("", text).replace("│", "|") for text in texts])
    )
    return [
        labelled(number, piece)
        for number, text in _lists_joined(texts)
        if not _is_decoration(text)
        for piece in _pieces(text)
    ]


def names_cells_and_home(line: Line) -> bool:
    """Whether the line is only the two labels, as a heading over the top row of a table."""
    names = {name for match in _ANY_LABEL.finditer(line.text) for name in _TOP_ROW if match[name]}
    return len(names) == len(_TOP_ROW) and not re.search(r"\w", _ANY_LABEL.sub("", line.text))


def labelled(number: int, text: str) -> Line:
    match = _OPENING_LABEL.match(text) or _MARK.match(text)
    if not match:
        return unlabelled(number, text)
    parts = match.groupdict()
    label = next((label for label in _NAMES if parts.get(label.name)), Label.MARK)
    index = parts["index"]
    end = len(text) if _is_rule(text[match.end() :]) else match.end()
    return Line(
        number,
        text,
        label,
        index=(int(index) if index.isdigit() else int(index, 16) - 9) if index else None,
        has_colon=bool(parts["colon"] or parts.get("alone")),
        margin=len(text[: len(text) - len(text.lstrip())].expandtabs()),
        rest=text[end:],
        tokens=tuple(tokens_in(text, end)),
    )


def unlabelled(number: int, text: str) -> Line:
    return Line(number, text, rest=text, tokens=tuple(tokens_in(text)))


def _without_bullets(texts: list[str]) -> list[str]:
    """A dash or a star that begins every line of cards is a bullet, unless it could be a gap."""
    lines = [labelled(0, text) for text in texts]
    items = sum(len(line.tokens) > 1 and bool(_BULLET.match(line.text)) for line in lines)
    lines = [line for line in lines if len(line.cards) > len(line.of_kind(Kind.WORD))]
    bullets = [match[1] for line in lines if (match := _BULLET.match(line.text))]
    is_list = len(bullets) == len(lines) and max(items, len(bullets)) >= _FEWEST_BULLETS
    if not is_list or len(set(bullets)) != 1:
        return texts
    marks_gaps = any(token.text == bullets[0] for line in lines for token in line.marks[1:])
    if marks_gaps and all(
        line.label is Label.NONE
        and len(line.marks) <= len(COLUMNS)
        and not line.of_kind(Kind.FIELD)
        for line in lines
    ):
        return texts
    return [text[match.end() :] if (match := _BULLET.match(text)) else text for text in texts]


def _without_border(texts: list[str]) -> list[str]:
    """A bar that begins a row ends an empty first field, unless it is a table's border."""
    rows = [text.strip() for text in texts if "|" in text and labelled(0, text).cards]
    is_framed = all(row[0] == row[-1] == "|" and row.count("|") != len(COLUMNS) - 1 for row in rows)
    return [re.sub(r"^(\s*)\|", r"\1 ", text) for text in texts] if is_framed else texts


def _lists_joined(texts: list[str]) -> Iterator[tuple[int, str]]:
    """The numbered lines, with a list that has one item to a line made into a single line."""
    index = 0
    while index < len(texts):
        items, end = [], ""
        if texts[index].rstrip().endswith("["):
            items = list(takewhile(_is_one_item, texts[index + 1 :]))
            end = "".join(texts[index + len(items) + 1 :][:1]).strip()
        joined = [*items, end] if end.startswith("]") else []
        yield index + 1, " ".join([texts[index], *map(str.strip, joined)])
        index += 1 + len(joined)


def _is_one_item(text: str) -> bool:
    return bool(re.fullmatch(r"[^\s\[\],]+,?", text.strip()))


def _pieces(text: str) -> Iterator[str]:
    """Split a line before each further label, and between the lists of a list."""
    starts = [match.start() for match in _ANY_LABEL.finditer(text) if match["colon"]]
    starts = [start for start in starts if re.search(r"\w|\]", text[:start])]
    for start, end in pairwise([0, *starts, len(text)]):
        piece = text[start:end]
        if nested := re.search(r"\[\s*(?=\[)", piece):
            if re.search(r"\w", piece[: nested.start()]):
                yield piece[: nested.start()]
            yield from re.findall(r"\[[^\[\]]*\]|[^\[\]\s,}\"']+", piece[nested.end() :])
        else:
            yield piece


def _is_decoration(text: str) -> bool:
    """A code fence, a rule, or a bracket on a line of its own."""
    return _is_rule(text) or bool(re.fullmatch(r"```[a-z]*|[\[\]{}],?", text.strip()))


def _is_rule(text: str) -> bool:
    return not text.strip("-=_*~+|: ") and bool(re.search(r"[-=_*~]{3}", text))
