"""Making a stored review's figures agree with each other, and with its deal's shortest line.

This is done as the review is read, because the deal's line can get shorter at any time.
"""

from dataclasses import replace

from games.deals import shortest_line
from games.engine.lines import translate
from games.engine.moves import Line, Move, parse_line
from games.engine.position import HOME, Position
from games.engine.rules import play
from games.engine.verdicts import Verdict
from games.learning.tree import GameTree
from games.models import Review, Step


def agreed_tree(review: Review) -> GameTree:
    """The game's tree, in which each position has one count, and the opening the shortest known."""
    tree = GameTree.whole(review.game, review.outlooks)
    stored = dict(tree.outlooks)
    number = review.game.deal_number
    for line in (parse_line(review.shortest_line), shortest_line(number) if number else ()):
        _offer(tree, tree.root, line if tree.auto_play else _by_hand(tree.root.position, line))
    alike: dict[str, list[Step]] = {}
    for step in tree.steps.values():
        alike.setdefault(step.position.key, []).append(step)
    while True:
        before = dict(tree.outlooks)
        for steps in alike.values():
            _share_the_best(tree, steps)
            first, parent = steps[0], tree.parent(steps[0])
            # Mending a line is slow, and the worker has already mended the stored ones.
            if parent and tree.outlooks[parent.id] != stored[parent.id]:
                _offer(tree, first, tree.carried_line(first))
        tree.learn_from_what_followed()
        if tree.outlooks == before:
            return tree


def _share_the_best(tree: GameTree, steps: list[Step]) -> None:
    """Give the steps, which are all of one position, the shortest line that any of them has."""
    known = [(tree.outlooks[step.id], step) for step in steps]
    lines = [(each.line, step) for each, step in known if each.auto_play == tree.auto_play]
    if lines := [(line, step) for line, step in lines if line]:
        best, source = min(lines, key=lambda pair: len(pair[0]))
        for step in steps:
            if _is_better(tree, step, best):
                _offer(tree, step, translate(best, source.position, step.position))


def _offer(tree: GameTree, step: Step, line: Line) -> None:
    if _is_better(tree, step, line):
        tree.outlooks[step.id] = replace(
            tree.outlooks[step.id], verdict=Verdict.WINNABLE, line=line, auto_play=tree.auto_play
        )


def _is_better(tree: GameTree, step: Step, line: Line) -> bool:
    known = tree.outlooks[step.id]
    is_comparable = known.line and known.auto_play == tree.auto_play
    return bool(line) and (not is_comparable or len(line) < len(known.line))


def _by_hand(position: Position, line: Line) -> Line:
    """A line that plays with auto-play on, with auto-play's moves spelt out."""
    moves: list[Move] = []
    for move in line:
        position, sent_home = play(position, move, auto_play=True)
        moves += [move, *(Move(card, HOME) for card in sent_home)]
    return tuple(moves)
