"""A first visit on a slow line, beside the first release: `python -m benchmarks.first_visit`."""

import argparse
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, sync_playwright

from benchmarks.first_visit.slow_line import slow_line
from benchmarks.versions import add_versions_argument, server_of
from tests.support.processes import wait_until
from tests.support.production import HOST, production_variables
from tests.support.programs import PROGRAMS
from tests.support.proxy import Proxy
from tests.support.services import Postgres, Redis

ROUND_TRIP_SECONDS = 0.15
PHONE = {"width": 390, "height": 844}

# Green counts once it can be seen. The deferred scripts have all run by DOMContentLoaded.
STOPWATCH = """
let green;
new MutationObserver(() => {
  if (document.querySelector('#light [data-light="green"]')) green ??= performance.now();
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-light"] });
window.figures = () => {
  const [page] = performance.getEntriesByType("navigation");
  const [paint] = performance.getEntriesByName("first-contentful-paint");
  const files = performance.getEntriesByType("resource");
  const courts = files.filter(({ name }) => name.includes("/kennard-cards/"));
  return green && paint && page.domContentLoadedEventEnd && courts.length >= 12 && {
    protocol: page.nextHopProtocol,
    paint: paint.startTime,
    green: Math.max(green, paint.startTime),
    playable: page.domContentLoadedEventEnd,
    pictures: Math.max(...courts.map(({ responseEnd }) => responseEnd)),
  };
};
"""


@contextmanager
def local(version: str, folder: Path) -> Iterator[str]:
    with server_of(version, folder) as server, slow_line(server.port, ROUND_TRIP_SECONDS) as port:
        server.wait_for_workers("light", "slow")
        yield f"http://localhost:{port}/"


@contextmanager
def production(version: str, folder: Path) -> Iterator[str]:
    dot_env = production_variables()
    with (
        Postgres() as postgres,
        Redis() as redis,
        server_of(
            version, folder, DATABASE_URL=postgres.new_database(), REDIS_URL=redis.url, **dot_env
        ) as server,
        Proxy(folder, dot_env, server.wait_for_workers("light", "slow").port) as proxy,
        slow_line(proxy.https_port, ROUND_TRIP_SECONDS) as port,
    ):
        yield f"https://{HOST}:{port}/"


WAYS = {"local": (local, "http/1.1"), "production": (production, "h2")}
COLUMNS = ("paint", "green", "playable", "pictures")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_versions_argument(parser)
    parser.add_argument("--ways", nargs="+", choices=WAYS, default=list(WAYS))
    parser.add_argument("--visits", type=int, default=9, help="to each version")
    options = parser.parse_args()
    print("| Way | Version | First paint, ms | Green | Playable | Pictures | Green: range |")
    print("|---" * 7 + "|")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=PROGRAMS["Chromium"].path,
            args=[
                f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
                "--no-proxy-server",
                # Caddy signs its own. Playwright's switch for this would shake hands twice.
                "--ignore-certificate-errors",
            ],
        )
        for way in options.ways:
            compare(browser, way, options.versions, options.visits)


def compare(browser: Browser, way: str, versions: list[str], visits: int) -> None:
    start, protocol = WAYS[way]
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        urls = [
            running.enter_context(start(version, Path(folder) / str(number)))
            for number, version in enumerate(versions)
        ]
        # The versions take turns. The first round only warms the servers up.
        rounds = [[visit(browser, url, protocol) for url in urls] for _ in range(visits + 1)][1:]
    for version, runs in zip(versions, zip(*rounds, strict=True), strict=True):
        medians = " | ".join(f"{median(run[name] for run in runs):.0f}" for name in COLUMNS)
        greens = [run["green"] for run in runs]
        spread = f"{min(greens):.0f} to {max(greens):.0f}"
        print(f"| {way}, {protocol} | {version} | {medians} | {spread} |", flush=True)


def visit(browser: Browser, url: str, protocol: str) -> dict[str, float]:
    # The offline copy comes after the light, and would only keep the server busy.
    with browser.new_context(viewport=PHONE, service_workers="block") as context:
        page = context.new_page()
        page.add_init_script(STOPWATCH)
        page.goto(url, wait_until="commit")
        figures = wait_until(lambda: page.evaluate("figures()"), "the light", 20, pause=0.5)
    assert figures.pop("protocol") == protocol
    return figures


if __name__ == "__main__":
    main()
