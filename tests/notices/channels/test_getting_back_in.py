"""A linked chat as a way into an account, and what a password reset does to channels."""

import re

from django.test import Client

from games.models import Channel
from tests import make
from tests.lobby.joining.steps import newcomer_at
from tests.notices.channels.linked import channel, text_of
from tests.people import mailed_link, member, signed_in_as


def test_a_code_goes_to_a_private_chat_and_to_no_group_or_webhook_even_at_night(server, send, client):
    table = make.open_table()
    _browser, ava = newcomer_at(table)
    type(ava).objects.update(quiet_hours=[8, 9, 10])
    channel(server, ava, "telegram"), channel(server, ava, "bale", table), channel(server, ava, "ntfy")
    asked = client.post("/accounts/login/", {"login": "ava"})
    [message] = send()
    client.post(asked.url, {"code": re.search(r"\d{6}", text_of(message))[0]})
    assert signed_in_as(client) == ava


def test_a_reset_keeps_groups_names_the_channels_that_it_ends_and_goes_on_to_the_wanted_page(server, send, smtp):
    table = make.open_table(host=(mina := member()))
    own, group = channel(server, mina, "telegram"), channel(server, mina, "discord", table)
    Client().post("/accounts/password/reset/", {"email": mina.email, "next": table.get_absolute_url()})
    browser = Client()
    page = browser.post(browser.get(mailed_link(smtp)).url, {"password1": "turnips at dusk"}, follow=True)
    assert "we have unlinked Telegram" in page.text and page.context["back"] == table.get_absolute_url()
    [farewell] = send()
    assert "No more notices come here" in text_of(farewell) and "start" not in text_of(farewell)
    browser.post(f"/notices/channels/{own.pk}/test/")
    assert list(Channel.objects.filter(off_reason="")) == [group] and not send(minutes=1)
