"""What a newcomer's browser fetches, and how calmly the table appears."""

import pytest
import requests
from playwright.sync_api import expect

from tests.support.access import DESKTOP, SMALL_PHONE, console_errors

BUDGET_BYTES = 300_000

WATCH_SHIFTS = """
window.shifts = [];
new PerformanceObserver((list) => {
  for (const { value, sources } of list.getEntries()) {
    shifts.push([value, ...sources.map(({ node }) => node?.outerHTML?.slice(0, 80))]);
  }
}).observe({ type: "layout-shift", buffered: true });
"""
WATCH_THE_WORKER = """
const register = navigator.serviceWorker.register.bind(navigator.serviceWorker);
navigator.serviceWorker.register = (url) => {
  window.lightAtRegistration = document.querySelector("[data-light]").dataset.light;
  return register(url);
};
"""
DRAWN = """async () => {
  await Promise.allSettled(document.getAnimations().map((animation) => animation.finished));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
}"""


@pytest.fixture(scope="module")
def browser(drawing_browser):
    return drawing_browser


def bytes_on_the_wire(url, language):
    """Headers and body, with gzip, which every browser takes."""
    accepted = {"Accept-Encoding": "gzip", "Accept-Language": language}
    response = requests.get(url, headers=accepted, stream=True, timeout=30)
    headers = sum(len(f"{name}: {value}\r\n") for name, value in response.headers.items())
    return headers + len(response.raw.read())


@pytest.mark.both_ways
@pytest.mark.browser_context_args(service_workers="allow")
@pytest.mark.parametrize(
    ("viewport", "language"),
    [(SMALL_PHONE, "en-GB"), (DESKTOP, "en-GB"), (SMALL_PHONE, "fr")],
    ids=["phone", "desktop", "French"],
)
def test_a_first_visit_is_light_still_and_from_this_site(site, new_context, viewport, language):
    context = new_context(viewport=viewport, locale=language)
    fetched, kept = set(), set()
    context.on("request", lambda each: (kept if each.service_worker else fetched).add(each.url))
    page = context.new_page()
    errors = console_errors(page)
    page.add_init_script(WATCH_SHIFTS + WATCH_THE_WORKER)

    page.goto(site.url)
    expect(page.locator("[data-light]")).to_have_attribute("data-light", "green")
    page.evaluate("async () => { await navigator.serviceWorker.ready }")
    page.evaluate(DRAWN)

    assert errors == []
    assert page.evaluate("shifts") == []
    assert page.evaluate("lightAtRegistration") == "green"
    assert [url for url in fetched | kept if not url.startswith(site.url + "/")] == []
    # A headless browser skips these, and a real one does not.
    for path in ("/manifest.webmanifest", "/static/img/icon-192.png", "/service-worker.js"):
        fetched.add(site.url + path)
    assert sum("/kennard-cards/" in url for url in fetched) == 12
    total = sum(bytes_on_the_wire(url, language) for url in fetched)
    print(f"A first visit: {len(fetched)} requests, {total:,} bytes")
    later = [bytes_on_the_wire(url, language) for url in kept - fetched]
    print(f"Afterwards: {len(later)} more, {sum(later):,} bytes")
    assert total < BUDGET_BYTES


@pytest.mark.parametrize("path", ["/", "/learn/"])
def test_cards_keep_still_when_the_page_arrives_in_two_parts(site, new_context, path):
    page = new_context(viewport=SMALL_PHONE).new_page()
    page.add_init_script(WATCH_SHIFTS)

    def with_a_gap_in_the_board(route):
        response = route.fetch()
        first, card, rest = response.text().rpartition('<div class="card" ')
        assert card
        route.fulfill(response=response, body=f'{first}<script src="/gap.js"></script>{card}{rest}')

    def stall(route):
        page.wait_for_timeout(1000)  # The slow line: time enough to draw the first part.
        route.fulfill(content_type="text/javascript")

    page.route(site.url + path, with_a_gap_in_the_board)
    page.route("**/gap.js", stall)
    page.goto(site.url + path)
    page.evaluate(DRAWN)

    assert page.evaluate("shifts") == []


def test_the_table_s_policy_allows_nothing_inline_and_no_eval(client, db):
    policy = client.get("/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
