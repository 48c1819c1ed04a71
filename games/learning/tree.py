"""A game's tree of steps, with the outlook from each."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from games.engine.lines import reverse, salvage
from games.engine.moves import Line, Move
from games.engine.rules import play
from games.engine.verdicts import Verdict
from games.learning.outlooks import Outlook
from games.models import Game, Step
from games.packs import steps_of

# By step id.
StoredOutlooks = dict[str, list[Any]]

# A move that only has to be taken back again costs this much. Less is within the search's error.
NOTABLE_WASTE = 2


def usual_setting(settings: Sequence[bool]) -> bool:
    """The auto-play setting of most of a game's steps. Lines are compared under it."""
    return 2 * sum(settings) >= len(settings)


class GameTree:
    """In `steps`, parents come before their children. `outlooks` fills up in that order."""

    def __init__(
        self, game: Game, steps: Iterable[Step], outlooks: StoredOutlooks, *, auto_play: bool
    ) -> None:
        self.game, self.auto_play = game, auto_play
        self.steps = {step.id: step for step in steps}
        self.root = next(iter(self.steps.values()))
        self.outlooks = {int(id): Outlook.from_json(each) for id, each in outlooks.items()}

    @staticmethod
    def whole(game: Game, outlooks: StoredOutlooks) -> "GameTree":
        steps = steps_of(game).all()
        auto_play = usual_setting([step.auto_play for step in steps])
        return GameTree(game, steps, outlooks, auto_play=auto_play)

    def stored_outlooks(self) -> StoredOutlooks:
        return {str(id): outlook.as_json() for id, outlook in self.outlooks.items()}

    @property
    def has_mixed_settings(self) -> bool:
        return any(step.auto_play != self.auto_play for _, step in self.moves())

    @property
    def was_won_by_finish(self) -> bool:
        kept = filter(self.was_kept, self.steps.values())
        return self.game.is_won and not any(step.position.is_won for step in kept)

    def needs_auto_play_off(self, step: Step) -> bool:
        """Whether the step's line is of another measure than the rest, as no other line wins."""
        outlook = self.outlooks[step.id]
        return self.auto_play and bool(outlook.line) and not outlook.auto_play

    def parent(self, step: Step) -> Step | None:
        return self.steps.get(step.parent_id or 0)

    def moves(self) -> Iterator[tuple[Step, Step]]:
        """Each move, as the step before it and the step after."""
        for step in self.steps.values():
            if parent := self.parent(step):
                yield parent, step

    def was_kept(self, step: Step) -> bool:
        """Whether the step is on the line that the game ended with."""
        return step.on_line and step.depth <= self.game.moves

    def moves_to_win(self, step: Step) -> int | None:
        outlook = self.outlooks[step.id]
        if outlook.line:
            return len(outlook.line)
        return 0 if outlook.is_winnable and step.position.is_won else None

    def loses(self, parent: Step, step: Step) -> bool:
        return self.outlooks[parent.id].is_winnable and self.outlooks[step.id].is_lost

    def waste(self, parent: Step, step: Step) -> int:
        """How much longer the shortest known win became through this move."""
        before, after = self.outlooks[parent.id], self.outlooks[step.id]
        if before.line and after.line and before.auto_play == after.auto_play == step.auto_play:
            return 1 + len(after.line) - len(before.line)
        return 0

    def wasteful_moves(self) -> list[tuple[Step, Step]]:
        """The worst first, and among equals those that were never taken back."""
        wasteful = [move for move in self.moves() if self.waste(*move) >= NOTABLE_WASTE]
        return sorted(wasteful, key=lambda move: (-self.waste(*move), not self.was_kept(move[1])))

    def carried_line(self, step: Step) -> Line:
        """The shortest line that the parent's yields for this step without a search, if any."""
        parent = self.parent(step)
        known = self.outlooks[parent.id] if parent else None
        if not parent or not known or not known.line or known.auto_play != self.auto_play:
            return ()
        before, after = parent.position, step.position
        if mended := salvage(known.line, before, after, auto_play=self.auto_play):
            return mended
        back = reverse(Move.parse(step.move), before, after, auto_play=self.auto_play)
        return (back, *known.line) if back else ()

    def learn_from_what_followed(self) -> None:
        """A position is no further from a win than one move more than any that it led to."""
        for parent, step in reversed(list(self.moves())):
            before, after = self.outlooks[parent.id], self.outlooks[step.id]
            if not after.is_winnable or 0 < len(before.line) <= len(after.line) + 1:
                continue
            move = Move.parse(step.move)
            reached = play(parent.position, move, auto_play=self.auto_play).position
            has_line = reached.is_won or (after.line and after.auto_play == self.auto_play)
            before = replace(before, verdict=Verdict.WINNABLE)
            if has_line and reached == step.position:
                before = replace(before, line=(move, *after.line), auto_play=self.auto_play)
            self.outlooks[parent.id] = before
