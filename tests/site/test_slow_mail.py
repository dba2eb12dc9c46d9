"""A mail server that takes its time holds up nothing but mail."""

import pytest

from tests.services.site import ProductionSite, Site
from tests.site import scenes


@pytest.mark.slow
@pytest.mark.parametrize("kind", [Site, ProductionSite], ids=["serve", "worker"])
def test_bots_and_event_cards_go_on_while_the_sender_waits_for_the_relay(tmp_path, smtp, kind):
    smtp.delay = 600
    with kind(tmp_path, EMAIL_URL=smtp.url, JALIZ_SWEEP_SECONDS=1) as site:
        site.call(scenes.owe_mail, 5)
        smtp.wait_for()
        assert site.call(scenes.move_a_bot_and_turn_an_event)
        assert len(smtp.messages) == 1
