"""The ways in which lines can be columns."""

from games.engine.board_text.errors import BoardError
from games.engine.board_text.lines import Label, Line
from games.engine.cards import Card
from games.engine.messages import Message
from games.engine.position import COLUMNS

Tableau = list[list[Card]]

WIDTH = len(COLUMNS)
MARK_COLUMNS = Message('Begin each column with ":", and write an empty one as a lone ":".')


def as_columns(body: list[Line], *, is_told: bool) -> list[Tableau]:
    """One tableau for each place that blank lines could put the empty columns in.

    If the reader `is_told` that they are columns, eight lines are eight, blank or not.
    Raises `BoardError` if there is none.
    """
    filled = [line for line in body if not line.is_blank]
    if any(line.index is not None for line in filled):
        return [_by_number(filled)]
    if len(filled) > WIDTH:
        raise BoardError(
            Message(
                "A board has 8 columns, but line %(line)s would be a ninth.",
                line=filled[WIDTH].number,
            ),
            # Translators: "Freecells:" is typed as it is in every language.
            Message(
                'Put each column on one line, and begin a line of free cells with "Freecells:".'
            ),
        )
    inner = filled if len(filled) == WIDTH else trimmed(body)
    if is_told and len(body) == WIDTH and not are_marked(filled):
        return [[[token.card for token in line.cards] for line in body]]
    if len(inner) > WIDTH:
        raise BoardError(
            Message("It is not clear which blank lines are empty columns."), MARK_COLUMNS
        )
    # Where every column is marked, an empty first one would have been marked too.
    above = 0 if are_marked(filled) else body.index(inner[0])
    piles = [[token.card for token in line.cards] for line in inner]
    lacking = WIDTH - len(inner)
    return [
        [[]] * leading + piles + [[]] * (lacking - leading)
        for leading in range(min(above, lacking) + 1)
    ]


def are_marked(lines: list[Line]) -> bool:
    return all(line.label is not Label.NONE for line in lines)


def trimmed(lines: list[Line]) -> list[Line]:
    filled = [index for index, line in enumerate(lines) if not line.is_blank]
    return lines[filled[0] : filled[-1] + 1] if filled else []


def _by_number(lines: list[Line]) -> Tableau:
    """A line without a label goes on with the column above it."""
    first = min(1, *(line.index for line in lines if line.index is not None))
    piles: dict[int, list[Card]] = {}
    pile = None
    for line in lines:
        if line.index is not None:
            if line.index - first >= WIDTH or line.index in piles:
                raise BoardError(
                    Message(
                        "The column number %(column)s on line %(line)s does not fit. "
                        "Number the columns from 1 to 8, each once.",
                        column=line.index,
                        line=line.number,
                    )
                )
            pile = piles[line.index] = []
        elif pile is None or line.label is not Label.NONE:
            raise BoardError(
                # Translators: The two labels are typed as they are in every language.
                Message(
                    "Line %(line)s has no number, though other columns have. Give it one, "
                    'or begin it with "Freecells:" or "Foundations:".',
                    line=line.number,
                )
            )
        pile += [token.card for token in line.cards]
    return [piles.get(first + index, []) for index in range(WIDTH)]
