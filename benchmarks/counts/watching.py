"""Play seeded games through the light, and note every count that a page would have shown."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from statistics import fmean
from typing import NamedTuple, cast

from benchmarks.load.scripts import Script, script_for
from core.jobs import Queue
from core.jobs.backend import current_backend
from games.engine import Position, deal, solver
from games.engine.verdicts import Polish
from games.models import CachedVerdict, Game
from games.play import Advice, advise, advise_on_opening, start_game
from tests.support.held_jobs import HeldJobs
from tests.support.playing import new_player, press, reloaded

TOLERANCE = 3
# Enough for a verdict, a deeper search and a count, were each a job of its own.
MOST_POLLS = 4


class Sighting(NamedTuple):
    """The counts shown in turn while one position was green. There should be exactly one."""

    position: Position
    counts: tuple[int, ...]


def report(seeds: range) -> None:
    print("| Auto-play | Slow queue | Games | Counts | Within 3 | Equal | Mean excess ", end="")
    print("| Most above | Most below | Changed | Never came |\n" + "|---" * 11 + "|")
    for auto_play, played in ((True, seeds), (False, seeds[: len(seeds) // 3])):
        scripts = [script_for(seed, auto_play=auto_play) for seed in played]
        for is_busy in (False, True) if scripts else ():
            CachedVerdict.objects.all().delete()
            seen = [
                sighting
                for script in scripts
                for sighting in watch(script, auto_play=auto_play, is_busy=is_busy)
            ]
            setting, queue = "On" if auto_play else "Off", "Backed up" if is_busy else "Free"
            row = (setting, queue, len(scripts), *_figures(seen, auto_play))
            print(f"| {' | '.join(map(str, row))} |", flush=True)


def watch(script: Script, *, auto_play: bool, is_busy: bool) -> Iterator[Sighting]:
    """On a busy server no slow job ever runs."""
    number, commands = script
    player = new_player(auto_play=auto_play)
    poll = partial(_poll, queue=Queue.LIGHT if is_busy else None)
    yield from poll(deal(number), partial(advise_on_opening, number, player.preferences))
    game = start_game(player, number)
    for command in commands[:-1]:  # the last wins
        game = press(game, "undo") if command == "undo" else press(game, "move", command)
        yield from poll(game.position, partial(_advise_afresh, game))


def excesses(seen: list[Sighting], *, auto_play: bool) -> list[int]:
    """By how many moves each count exceeds the best effort's."""
    return [count - _best(position, auto_play) for position, counts in seen for count in counts]


def _poll(
    position: Position, read: Callable[[], Advice], *, queue: Queue | None
) -> Iterator[Sighting]:
    counts = []
    for _ in range(MOST_POLLS):
        light = read().light
        counts.append(light.moves_to_win)
        if not light.more_to_come:
            break
        cast(HeldJobs, current_backend()).run(queue)
    if light.state == "green" and not light.can_finish and not light.needs_auto_play_off:
        yield Sighting(position, tuple(dict.fromkeys(filter(None, counts))))


def _advise_afresh(game: Game) -> Advice:
    return advise(reloaded(game))


@cache
def _best(position: Position, auto_play: bool) -> int:
    return len(solver.solve(position, auto_play=auto_play, deep=True, polish=Polish.BEST).line)


def _figures(seen: list[Sighting], auto_play: bool) -> tuple[object, ...]:
    over = excesses(seen, auto_play=auto_play)
    return (
        f"{len(over):,}",
        f"{fmean(abs(each) <= TOLERANCE for each in over):.1%}",
        f"{fmean(each == 0 for each in over):.1%}",
        f"{fmean(over):.2f}",
        max(0, *over),
        -min(0, *over),
        sum(len(counts) > 1 for _, counts in seen),
        sum(not counts for _, counts in seen),
    )
