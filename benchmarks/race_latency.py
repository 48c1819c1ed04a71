"""From a card going home to the opponent seeing it: `python -m benchmarks.race_latency`."""

import re
import tempfile
from pathlib import Path
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.verdict_latency import local, on_celery, tap
from games.engine import Position, play, solver
from tests.support.programs import PROGRAMS

RACES = 2

# Both browsers read one machine's clock.
STOPWATCH = """() => {
    addEventListener("pointerup", () => { window.tappedAt = Date.now(); }, true);
    let shown;
    const everything = { subtree: true, childList: true, attributes: true };
    new MutationObserver(() => {
        const home = document.querySelector("[data-rival-home]")?.dataset.rivalHome;
        if (home !== shown) [shown, window.seenAt] = [home, Date.now()];
    }).observe(document.getElementById("rivals"), everything);
}"""


def main() -> None:
    print("| Way of running | Changes | Median, ms | Slowest |\n|---|---|---|---|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PROGRAMS["Chromium"].path)
        for name, start in (("SQLite, local", local), ("Postgres, Celery", on_celery)):
            with tempfile.TemporaryDirectory() as folder, start(Path(folder)) as server:
                url = server.wait_for_workers("light", "slow").url
                waits = [wait for _ in range(RACES) for wait in race(*start_race(browser, url))]
            print(f"| {name} | {len(waits)} | {median(waits):.0f} | {max(waits)} |", flush=True)


def start_race(browser: Browser, url: str) -> tuple[Page, Page]:
    host, guest = browser.new_page(), browser.new_page()
    host.goto(f"{url}/matches/")
    host.get_by_role("button", name="Challenge").click()
    guest.goto(host.locator("[data-invite]").get_attribute("data-invite", timeout=120_000) or "")
    guest.get_by_role("button", name="Join").click()
    host.get_by_role("button", name="Start the race").click()
    for page in (host, guest):
        page.wait_for_url(re.compile("/games/"))
        page.wait_for_timeout(2_000)  # the deal's animation
        page.evaluate(STOPWATCH)
    return host, guest


def race(player: Page, watcher: Page) -> list[int]:
    position = Position.parse(player.locator("#board").get_attribute("data-position") or "")
    waits, random = [], Random(0)
    for move in solver.solve(position).line:
        before, position = position, play(position, move, auto_play=True).position
        tap(player, str(move))
        if position.home != before.home:
            watcher.wait_for_selector(f'[data-rival-home="{sum(position.home)}"]')
            waits.append(watcher.evaluate("seenAt") - player.evaluate("tappedAt"))
        player.wait_for_timeout(random.uniform(400, 1_400))  # out of step with the polls
    player.close()
    watcher.close()
    return waits


if __name__ == "__main__":
    main()
