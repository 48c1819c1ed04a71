"""From a tap to a verdict on the page, for one player: `python -m benchmarks.verdict_latency`."""

import argparse
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from statistics import quantiles

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.load.scripts import Script, script_for
from benchmarks.processor import wait_until_idle
from benchmarks.versions import add_versions_argument, server_of
from games.engine.moves import Move
from tests.support.programs import PROGRAMS
from tests.support.server import Server
from tests.support.services import Postgres, Redis

Start = Callable[[Path, str], AbstractContextManager[Server]]

# Far quicker than a person: the cards have only just landed.
MILLISECONDS_BETWEEN_MOVES = 300

# The light says "checking" from the moment of a move. This times the last tap to the end of that.
STOPWATCH = """() => {
    window.waits = [];
    let tappedAt = 0, isWaiting = false;
    addEventListener("pointerup", (event) => { tappedAt = event.timeStamp; }, true);
    new MutationObserver(() => {
        const light = document.querySelector("[data-light]").dataset.light;
        if (light === "checking") isWaiting = true;
        else if (isWaiting && light !== "unavailable") {
            isWaiting = false;
            window.waits.push(performance.now() - tappedAt);
        }
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-light"] });
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=3, help="for each way of running")
    add_versions_argument(parser)
    arguments = parser.parse_args()
    scripts = [script_for(seed) for seed in range(arguments.games)]
    print("| Way of running | Version | Moves | Median, ms | 95% | 99% | Slowest |")
    print("|---" * 7 + "|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PROGRAMS["Chromium"].path)
        for way, start in (("Postgres, Celery", on_celery), ("SQLite, local", local)):
            for version, waits in play_in_turn(browser, start, arguments.versions, scripts).items():
                cuts = quantiles(waits, n=100, method="inclusive")
                figures = (f"{each:.0f}" for each in (cuts[49], cuts[94], cuts[98], max(waits)))
                print(f"| {way} | {version} | {len(waits)} | {' | '.join(figures)} |", flush=True)


def local(folder: Path, version: str = "today") -> Server:
    return server_of(version, folder)


@contextmanager
def on_celery(folder: Path, version: str = "today") -> Iterator[Server]:
    with Postgres(durable=True) as postgres, Redis() as redis:
        variables = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
        with server_of(version, folder, **variables) as server:
            yield server


def play_in_turn(
    browser: Browser, start: Start, versions: Sequence[str], scripts: Sequence[Script]
) -> dict[str, list[float]]:
    """Each game on every version before the next game, so that all meet the same machine."""
    with ExitStack() as started:
        servers, waits = {}, {version: [] for version in versions}
        for version in versions:
            folder = Path(started.enter_context(tempfile.TemporaryDirectory()))
            servers[version] = started.enter_context(start(folder, version))
            servers[version].wait_for_workers("light", "slow")
        for script in scripts:
            for version, server in servers.items():
                wait_until_idle([each.popen.pid for each in servers.values()])
                waits[version] += play(browser, server.url, [script])
        return waits


def play(browser: Browser, url: str, scripts: Sequence[Script]) -> list[float]:
    waits: list[float] = []
    for number, commands in scripts:
        page = browser.new_page()
        page.goto(f"{url}/deal/{number}/")
        page.wait_for_selector("[data-light=green]")
        page.wait_for_timeout(2_000)  # the deal's animation
        page.evaluate(STOPWATCH)
        for count, command in enumerate(commands[:-1], start=1):  # the last wins
            tap(page, command)
            page.wait_for_timeout(MILLISECONDS_BETWEEN_MOVES)
            page.wait_for_selector("[data-light=green], [data-light=red], [data-light=amber]")
            assert page.evaluate("window.waits.length") == count, f"{command} was not made"
        waits += page.evaluate("window.waits")
        page.close()
    return waits


def tap(page: Page, command: str) -> None:
    if command == "undo":
        page.get_by_role("button", name="Undo").click()
        return
    move = Move.parse(command)
    pile = f"home-{str(move.card)[1]}" if move.place == "h" else move.place
    for selector in (f'[data-card="{move.card}"]', f'[data-pile="{pile}"]'):
        box = page.locator(selector).bounding_box()
        assert box
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


if __name__ == "__main__":
    main()
