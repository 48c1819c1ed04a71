"""Positions written as people and programs write them. It shares no code with the reader."""

import json
import random
from itertools import zip_longest
from typing import NamedTuple

from games.engine import Card, deal, legal_moves, play
from games.engine.cards import RANKS, SUITS


class Spelling(NamedTuple):
    text: str
    form: str
    style: str
    # Whether it keeps its gaps, or labels its columns.
    is_careful: bool


def played_positions(games, seed):
    """Positions from random play that favours going home and emptying columns."""
    chance = random.Random(seed)
    for _ in range(games):
        position, seen = deal(chance.randint(1, 32_000)), set()
        for count in range(90):
            reached = {play(position, m, auto_play=True).position for m in legal_moves(position)}
            fresh = sorted((each for each in reached if each.key not in seen), key=str)
            if not fresh:
                break
            position = max(fresh, key=lambda each: _progress(each) + chance.uniform(0, 3))
            seen.add(position.key)
            if position.is_won:
                break
            if count % 3 == 0:
                yield position


def _progress(position):
    return sum(position.home) + position.empty_cells + 2 * position.empty_columns


def _picture(card):
    block = {"S": 0xA0, "H": 0xB0, "D": 0xC0, "C": 0xD0}[SUITS[card.suit]]
    return chr(0x1F000 + block + card.rank + (card.rank > 11))


CARD_STYLES = [
    str,
    str,
    lambda card: str(card).lower(),
    lambda card: str(card).replace("T", "10"),
    lambda card: card.label,
    lambda card: card.label[-1] + card.label[:-1],
    _picture,
]
EMPTY_MARKS = ["-", "--", "*", "empty", "–", "[]", "."]
PREFIXES = [""] * 8 + ["> ", "> > ", "  ", "    ", "• ", "- ", "* "]


def spell(position, chance):
    write = chance.choice(CARD_STYLES)
    form = chance.choice(["rows", "columns"])
    styles = ROW_STYLES if form == "rows" else COLUMN_STYLES
    style = chance.choice(list(styles))
    piles = [[write(card) for card in column] for column in position.columns]
    if form == "rows":
        piles = [list(row) for row in zip_longest(*piles, fillvalue="")]
    body = styles[style](piles, chance)
    above, is_labelled = _cells_and_home(position, write, chance)
    if above and chance.random() < 0.2:
        above.append("")
    if is_labelled and chance.random() < 0.15:
        above.append("Tableau:")
    lines = (
        body + above
        if is_labelled and "Tableau:" not in above and chance.random() < 0.1
        else above + body
    )
    prefix = chance.choice(PREFIXES)
    # A bullet before an empty line, or before a list's brackets, would say something else.
    if prefix.strip() in ("-", "*") and (not all(map(str.strip, lines)) or style == "json"):
        prefix = ""
    if not is_labelled and prefix.strip() in above[0].split():
        prefix = ""
    title = chance.choice(["", "", "", "Stuck as usual\n", "FreeCell game #12\n"])
    text = title + "".join(f"{prefix}{line}\n" for line in lines)
    return Spelling(text, form, style, is_labelled and style not in CARELESS)


def _cells_and_home(position, write, chance):
    mark = chance.choice(EMPTY_MARKS)
    cells = " ".join(write(card) if card else mark for card in position.cells)
    tops = [(rank, suit) for suit, rank in enumerate(position.home)]
    chance.shuffle(tops)
    home = chance.choice(
        [
            [f"{SUITS[suit]}-{('0' + RANKS)[rank]}" for rank, suit in tops],
            [f"{RANKS[rank - 1]}-{SUITS[suit]}" for rank, suit in tops if rank],
            [write(Card.of(rank, suit)) if rank else mark for rank, suit in tops],
        ]
    )
    # Without its line, a deal that lacks an Ace or two is taken for a slip.
    needs_home = 0 < sum(position.home) <= 2 and not any(position.cells)
    if not needs_home and chance.random() < 0.1:
        slots = [write(Card.of(rank, suit)) if rank else mark for rank, suit in tops]
        top_row = f"{cells}   {' '.join(slots)}"
        return chance.choice(
            [[cells], [cells], [top_row], [top_row.replace(mark, "  "), ""]]
        ), False
    lines = []
    if any(position.cells) or chance.random() < 0.7:
        label = chance.choice(["Freecells", "Free", "Freecell", "Free cells", "FC", "Cells"])
        lines.append(f"{label}: {cells}")
    if needs_home or chance.random() < 0.6:
        lines.append(f"{chance.choice(['Foundations', 'Home', 'Founds'])}: {' '.join(home)}")
    chance.shuffle(lines)
    return lines, True


def _aligned(rows, chance):
    width = max(len(text) for row in rows for text in row)
    pad, space = chance.choice([str.ljust, str.rjust]), " " * chance.randint(1, 3)
    trim = chance.choice([str, str.rstrip])
    return [trim(space.join(pad(text, width) for text in row)) for row in rows]


def _unpadded(rows, chance):
    gap = " " * min(len(text) for row in rows for text in row if text)
    gap = "  " if len(gap) == 3 else gap
    return [" ".join(text or gap for text in row).rstrip() for row in rows]


def _fields(rows, chance):
    separator = chance.choice(["\t", ",", ";", ", "])
    trimmed = chance.choice(["", separator])
    return [separator.join(row).rstrip(trimmed) for row in rows]


def _marked(rows, chance):
    mark = chance.choice(EMPTY_MARKS)
    if chance.random() < 0.3:
        rows = [row[: max(n for n, text in enumerate(row) if text) + 1] for row in rows]
    marked = [[text or mark for text in row] for row in rows]
    return _aligned(marked, chance) if chance.random() < 0.4 else list(map(" ".join, marked))


def _numbered(rows, chance):
    label = chance.choice(["Row {}: ", "Row {:2} ", "{}. ", "{:2}: "])
    lines = chance.choice([_aligned, _unpadded])(rows, chance)
    return [label.format(number) + line for number, line in enumerate(lines, start=1)]


def _under_headings(columns, chance):
    separator = chance.choice([" ", "\n"])
    blocks = (f"Column {n}:\n{separator.join(column)}" for n, column in enumerate(columns, start=1))
    return "\n".join(blocks).splitlines()


def _labelled(columns, chance):
    label = chance.choice([":", "{}:", "{}.", "{})", "Col {}", "Col {}:", "Column {}:", "C{}:"])
    separator, mark = chance.choice([" ", ", ", "\t"]), chance.choice(["", *EMPTY_MARKS])
    return [
        f"{label.format(number)} {separator.join(column) or mark}"
        for number, column in enumerate(columns, start=1)
    ]


def _bare(columns, chance):
    separator, mark = chance.choice([" ", ", ", "\t", ","]), chance.choice(EMPTY_MARKS)
    return [separator.join(column) or mark for column in columns]


def _json(columns, chance):
    indent = chance.choice([None, 2])
    return json.dumps({"tableau piles": columns}, indent=indent, ensure_ascii=False).splitlines()


ROW_STYLES = {
    "aligned": _aligned,
    "unpadded": _unpadded,
    "fields": _fields,
    "marked": _marked,
    "table": lambda rows, _: [f"| {' | '.join(row)} |" for row in rows],
    "lists": lambda rows, _: [str(row) for row in rows],
    "bars": lambda rows, _: ["|".join(text.ljust(2) for text in row) for row in rows],
    "numbered": _numbered,
    "numbered, no gaps": lambda rows, chance: _numbered(
        [list(filter(None, row)) for row in rows], chance
    ),
    "no gaps": lambda rows, _: [" ".join(filter(None, row)) for row in rows],
}
COLUMN_STYLES = {
    "labelled": _labelled,
    "under headings": _under_headings,
    "json": _json,
    "marks for empty": _bare,
    "lists": lambda columns, _: [str(column) for column in columns],
    "blank for empty": lambda columns, _: [" ".join(column) for column in columns],
}
CARELESS = {"no gaps", "numbered, no gaps", "blank for empty"}
