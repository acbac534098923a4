from playwright.sync_api import expect

from tests.building import PASSWORD
from tests.busy_project import fill


def test_an_invited_reviewer_disagrees_and_the_owner_rules(
    visit, project, owner, assert_accessible
):
    fill(project, owner).opinions.all().delete()
    page = visit(owner, "/p/demo/team/opinions/")
    page.get_by_label("Words to check").fill("100")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="Members").click()
    page.get_by_role("button", name="Make a link").click()
    link = page.get_by_label("Invitation link").input_value()
    assert_accessible(page)
    page.get_by_role("button", name="Sign out").click()

    page.goto(link)
    page.get_by_label("Username").fill("guest")
    for box in page.get_by_label("Password").all():
        box.fill(PASSWORD)
    page.get_by_role("button", name="Create account and join").click()
    page.get_by_role("link", name="Give second opinions").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("kayak")
    page.get_by_label("Somewhere else").fill("boat")
    expect(page.locator("#found")).to_contain_text("any boat")
    assert_accessible(page)
    page.locator("#found").get_by_role("button", name="a kind of").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("teh")
    page.wait_for_load_state()
    page.keyboard.press("j")
    expect(page.get_by_role("heading", level=1)).to_contain_text("yawl")

    visit(owner, "/p/demo/team/opinions/")
    expect(page.locator(".figures")).to_contain_text("50%")
    assert_accessible(page)
    page.get_by_role("button", name="Take the second answer").click()
    expect(page.get_by_text("There is nothing to settle.")).to_be_visible()


def test_the_api_reference_loads_within_the_content_security_policy(visit, owner):
    page = visit(owner, "/account/")
    page.get_by_role("link", name="Read about the API").click()
    page.get_by_text("Record decisions").click()
    expect(page.get_by_text('"verdict"').first).to_be_visible()
