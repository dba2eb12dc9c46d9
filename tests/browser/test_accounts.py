import pytest
from playwright.sync_api import expect

from accounts.models import User
from games.notices import moderator, unsubscribe
from tests.browser.pages import assert_sound
from tests.people import PASSWORD, mailed_link, member


def test_a_newcomer_signs_up_and_confirms_their_address(visit, smtp):
    page = visit(None, "/accounts/signup/?next=/notices/", timezone_id="Asia/Tehran")
    page.get_by_label("Name").fill("مینا")
    page.get_by_label("Email address").fill("mina@example.com")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Show the password").check()
    expect(page.get_by_label("Password", exact=True)).to_have_attribute("type", "text")
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_text("Confirm your email address")).to_be_visible()
    page.goto(mailed_link(smtp))
    assert_sound(page)
    page.get_by_role("button", name="Yes, that is me").click()
    expect(page.get_by_text("Your email address is confirmed")).to_be_visible()
    assert User.objects.get().time_zone == "Asia/Tehran"


def test_quiet_hours_are_tapped_and_stop_at_ten(visit):
    page = visit(member(), "/accounts/settings/", timezone_id="Asia/Kolkata")
    page.get_by_role("button", name="this device’s time zone").click()
    page.get_by_role("button", name="Save my settings").click()
    page.goto("/accounts/settings/quiet-hours/")
    for hour in range(10):
        page.get_by_label(f"{hour}:00", exact=True).check()
    expect(page.get_by_label("10:00")).to_be_disabled()
    page.get_by_role("button", name="Save my settings").click()
    expect(page.get_by_text("Your clocks stop for 10 hours")).to_be_visible()
    user = User.objects.get()
    assert (user.quiet_hours, user.zone.key in ("Asia/Kolkata", "Asia/Calcutta")) == (list(range(10)), True)


@pytest.mark.slow
def test_every_account_page_is_sound_on_a_phone(visit):
    user = member(verified=False)
    moderator.tell(user, moderator.Ruling.WARNED, "x" * 200)
    visitor, player = visit(None, "/accounts/login/"), visit(user, "/notices/")
    assert_sound(player)
    for path in ("login/", "signup/", "password/reset/", "password/reset/done/", "confirm-email/stale/"):
        visitor.goto(f"/accounts/{path}")
        assert_sound(visitor)
    visitor.goto(unsubscribe.link(user, "turn", None))
    assert_sound(visitor)
    for path in ("settings/", "settings/more/", "name/", "email/", "password/change/", "delete/", "logout/"):
        player.goto(f"/accounts/{path}")
        assert_sound(player)
