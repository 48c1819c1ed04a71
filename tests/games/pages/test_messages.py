from playwright.sync_api import expect

from tests.support.members import PASSWORD, member


def test_a_message_over_the_table_leaves_by_itself(site, new_context):
    page = new_context(reduced_motion="reduce").new_page()
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    page.goto(site.url + "/accounts/login/")
    page.get_by_label("Email").fill(member().user.email)
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    page.wait_for_url(site.url + "/")

    message = page.locator(".messages .notice")
    expect(message).to_contain_text("signed in")
    page.clock.run_for(6000)
    expect(message).to_have_count(0)
