import pytest
from playwright.sync_api import expect


def test_chromium_reads_the_manifest_without_complaint(site, page, context):
    page.goto(site.url + "/help/")
    manifest = context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"


@pytest.mark.browser_context_args(service_workers="allow")
def test_without_a_connection_there_is_a_plain_page_that_leads_back(site, page, context):
    page.goto(site.url + "/help/")
    page.evaluate("navigator.serviceWorker.ready.then(() => null)")

    context.set_offline(True)
    page.goto(site.url + "/settings/")
    expect(page.get_by_role("heading")).to_have_text("No connection")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 68, 92)")

    context.set_offline(False)
    page.get_by_role("link", name="Try again").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Settings")
