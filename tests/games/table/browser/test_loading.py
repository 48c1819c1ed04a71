"""The table before its scripts have run, and in a browser where they cannot."""

from playwright.sync_api import expect


def test_controls_look_disabled_until_the_scripts_have_run(table, hold):
    page, held = table.page, hold(table, "**/js/table/table*.js")
    with page.expect_request("**/js/table/table*.js"):
        page.goto(f"{table.url}/deal/1/", wait_until="commit")

    for name in ("Hint", "Pause", "New deal"):
        expect(table.button(name)).to_be_disabled()
    for control in (table.button("Menu"), page.locator("#board")):
        expect(control).to_have_css("opacity", "0.45")
        expect(control).to_have_css("pointer-events", "none")

    held.pop().continue_()
    table.button("New deal").click()
    expect(page.locator("#new-deal")).to_be_visible()
    expect(page.locator("#board")).to_have_css("opacity", "1")
    expect(page.locator("#old-browser")).to_be_hidden()


def test_a_new_deal_turns_green_before_the_tables_scripts_have_come(table, hold):
    table.open(1).expect_light("green")  # The early polls give up on a slow worker.
    held = hold(table, "**/js/table/table*.js")
    table.page.reload(wait_until="commit")

    expect(table.button("Hint")).to_be_disabled()
    expect(table.page.locator("[data-light=green]")).to_contain_text("moves")
    held.pop().continue_()
    table.page.wait_for_load_state()


def test_an_early_poll_that_is_answered_after_a_move_is_ignored(table, hold):
    table.open(1).expect_light("green")
    polls = hold(table, "**/light/?*")
    uploads = hold(table, "**/upload/")
    table.page.reload(wait_until="domcontentloaded")
    table.tap("8C>a")

    with table.page.expect_request_finished(lambda request: request == polls[0].request):
        polls[0].continue_()
    table.page.evaluate("fetch('/healthz')")  # by when the page has read that answer

    assert "x-player" not in polls[0].request.headers
    assert table.page.locator("[data-light]").get_attribute("data-light") == "checking"
    for route in (*polls[1:], *uploads):
        route.abort()


def test_a_script_that_never_comes_and_an_old_browser_are_told_of(table):
    page = table.page
    page.route("**/js/table/table*.js", lambda route: route.abort())
    page.add_init_script("delete CSS.registerProperty")  # as in Firefox 127 and Safari 16.3
    table.open(1)

    table.expect_text("Part of this page did not load")
    expect(page.locator("#board")).to_have_css("opacity", "0.45")
    warning = page.get_by_text("This browser is too old")
    expect(warning).to_be_in_viewport(ratio=1)
    table.button("Try anyway").click()
    expect(warning).to_be_hidden()
