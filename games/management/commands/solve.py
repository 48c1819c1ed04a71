import os
import sys
from argparse import REMAINDER
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser
from tqdm import tqdm

from games.engine.board_text import Form
from games.engine.position import CELLS
from games.engine.verdicts import Polish, Solution, Verdict
from games.management.solving import reports, sources
from games.management.solving.parser import (
    BAD_INPUT_STATUS,
    AddDeals,
    AddFile,
    Input,
    refuse_in_one_line,
)
from games.management.solving.sources import BadInput, Source, Task

EFFORTS = {"first": Polish.NONE, "best": Polish.BEST}
# Beyond this, a person gets only the positions that were not won, and the summary.
MOST_SHOWN_IN_FULL = 20

Results = Iterable[tuple[Task, Solution]]


class Command(BaseCommand):
    help = "Say whether deals or boards can be won, and how. Needs no database and no broker."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        refuse_in_one_line(parser, from_command_line=bool(parser.called_from_command_line))
        parser.usage = "%(prog)s [DEAL | FIRST-LAST]... [--board FILE] [--each FILE] [options]"
        parser.set_defaults(inputs=())
        add = parser.add_argument
        add("deals", nargs=REMAINDER, action=AddDeals, metavar="DEAL", help="such as 617 or 1-100")
        add("--board", action=AddFile, metavar="FILE", help="one board; - is standard input")
        add("--each", action=AddFile, metavar="FILE", help="a one-line board on each line")
        add("--effort", choices=EFFORTS, default="first", help="the first win, or a short one")
        add("--no-auto-play", dest="auto_play", action="store_false", help="list every move")
        add("--no-take-backs", dest="take_backs", action="store_false", help="cards stay home")
        add(
            "--cells",
            type=int,
            choices=range(len(CELLS) + 1),
            default=len(CELLS),
            metavar="N",
            help="play with 0 to 4 free cells",
        )
        either = parser.add_mutually_exclusive_group()
        for form in Form:
            either.add_argument(
                f"--{form}",
                dest="form",
                action="store_const",
                const=form,
                help=f"a board's lines are {form}",
            )
        add("--json", action="store_true", help="print one object for each position")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            found = _read_inputs(options["inputs"], options["cells"], options["form"])
        except BadInput as error:
            raise CommandError(error, returncode=BAD_INPUT_STATUS) from None
        results = _solve_all(found, options)
        try:
            if options["json"]:
                self._print_json(results)
            elif (total := sum(map(len, found))) == 1:
                self.stdout.write(reports.in_full(*next(results)))
            else:
                self._print_many(results, total)
            self.stdout.flush()
        except BrokenPipeError:
            # The reader, such as `head`, has enough. Python would try to flush again at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

    def _print_json(self, results: Results) -> None:
        for task, solution in results:
            self.stdout.write(reports.as_json(task, solution))
            self.stdout.flush()

    def _print_many(self, results: Results, total: int) -> None:
        summary = reports.Summary()
        # With `disable=None` the bar shows only on a terminal.
        for task, solution in tqdm(
            results, total=total, unit=" positions", disable=None, leave=False
        ):
            summary.add(task, solution)
            if total <= MOST_SHOWN_IN_FULL:
                self._print_above_bar(reports.in_full(task, solution) + "\n\n")
            elif solution.verdict is not Verdict.WINNABLE:
                self._print_above_bar(reports.in_brief(task, solution))
        self.stdout.write(str(summary))

    def _print_above_bar(self, text: str) -> None:
        with tqdm.external_write_mode():
            self.stdout.write(text)


def _read_inputs(inputs: Sequence[Input], cells: int, form: Form | None) -> list[Source]:
    if not inputs:
        raise BadInput("Give a deal, a range such as 1-100, --board FILE or --each FILE.")
    if sum(kind != "deals" and text == sources.STANDARD_INPUT for kind, text in inputs) > 1:
        raise BadInput("Standard input can be read only once.")
    readers = {"board": sources.read_one_board, "each": sources.read_each_board}
    return [
        readers[kind](text, cells, form) if kind in readers else sources.read_deals(text)
        for kind, text in inputs
    ]


def _solve_all(found: Sequence[Source], options: dict[str, Any]) -> Iterator[tuple[Task, Solution]]:
    from games.engine import solver  # here, so that bad input is refused without waiting for numba

    solver.warm_up()
    settings = {name: options[name] for name in ("auto_play", "take_backs", "cells")}
    polish = EFFORTS[options["effort"]]
    for task in sources.tasks_of(found):
        yield task, solver.solve(task.position, deep=True, polish=polish, **settings)
