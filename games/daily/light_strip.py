"""How the light went over a won game, as a few squares that tell nothing of cards or moves."""

from collections.abc import Sequence
from enum import StrEnum

from django.utils.translation import pgettext_lazy

from games.engine.verdicts import Verdict
from games.models import Game
from games.packs import log_of, steps_of

MOST_SQUARES = 10


class Square(StrEnum):
    """A square stands for several moves, and is the first of these that any of them was."""

    RED = "red"
    AMBER = "amber"
    UNCHECKED = "unchecked"
    OFF = "off"
    GREEN = "green"

    @property
    def emoji(self) -> str:
        return _EMOJI[self]

    @property
    def spoken(self) -> str:
        return str(_SPOKEN[self])


_EMOJI = {
    Square.RED: "🟥",
    Square.AMBER: "🟨",
    Square.UNCHECKED: "⬜",
    Square.OFF: "⬛",
    Square.GREEN: "🟩",
}
_SPOKEN = {
    Square.RED: pgettext_lazy("the light, for screen readers", "red"),
    Square.AMBER: pgettext_lazy("the light, for screen readers", "amber"),
    Square.UNCHECKED: pgettext_lazy("the light, for screen readers", "unchecked"),
    Square.OFF: pgettext_lazy("the light, for screen readers", "off"),
    Square.GREEN: pgettext_lazy("the light, for screen readers", "green"),
}
_SQUARES: dict[str, Square] = {
    Verdict.WINNABLE: Square.GREEN,
    Verdict.LOST: Square.RED,
    Verdict.UNKNOWN: Square.AMBER,
    "": Square.UNCHECKED,
}


def strip_of(game: Game) -> list[Square]:
    """From every move in the order made, undone ones included."""
    verdicts = _verdicts_of(game)
    moves = [entry for move, *entry in log_of(game).values("move", "step_id", "light") if move]
    return squeezed([_SQUARES[verdicts[step]] if lit else Square.OFF for step, lit in moves])


def squeezed(moves: Sequence[Square]) -> list[Square]:
    """Equal stretches of the moves, so that one red move among hundreds still shows."""
    count = min(len(moves), MOST_SQUARES)
    stretches = (
        set(moves[len(moves) * n // count : len(moves) * (n + 1) // count]) for n in range(count)
    )
    return [next(square for square in Square if square in stretch) for stretch in stretches]


def _verdicts_of(game: Game) -> dict[int, str]:
    """By step: the stored verdicts, and those that follow from them and from the win."""
    steps = steps_of(game).values("id", "parent_id", "verdict", "on_line")
    verdicts = {step: verdict for step, _, verdict, _ in steps}
    for step, parent, _, _ in steps:
        if parent and verdicts[parent] == Verdict.LOST:
            verdicts[step] = Verdict.LOST
    # Finish can win while undone moves are still on the line, so the win is found by its depth.
    line = [step for step, _, _, on_line in steps if on_line]
    verdicts.update(dict.fromkeys(line[: game.moves + 1], Verdict.WINNABLE))
    for step, parent, _, _ in reversed(steps):
        if parent and verdicts[step] == Verdict.WINNABLE:
            verdicts[parent] = Verdict.WINNABLE
    return verdicts
