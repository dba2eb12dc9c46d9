"""Channels through the real processes, started by the commands that there have always been."""

import gzip
import json
import re

import pytest

from games.models import ServiceState
from tests.notices.channels.linked import KEYS, PATHS, text_of
from tests.notices.test_worker import start_a_game_against
from tests.people import PASSWORD
from tests.services.channels import TOKEN, ChannelServer
from tests.services.environment import wait_until
from tests.services.site import ProductionSite
from tests.services.visitor import Visitor


def call_mina_and_give_the_push_key():
    from accounts.models import User

    mina = User.objects.get(username="Mina")
    mina.channels.create(service="push", address=mina.channels.get(service="ntfy").address + "/x", keys=KEYS)
    return start_a_game_against("Mina"), ServiceState.objects.get(service="push").private_key


@pytest.mark.slow
def test_a_worker_links_a_chat_and_sends_a_turn_everywhere_without_waiting_for_a_sweep(tmp_path):
    with ChannelServer() as server:
        settings = {"JALIZ_TELEGRAM_TOKEN": TOKEN, "JALIZ_TELEGRAM_API": server.url, "JALIZ_WEBHOOK_HOSTS": server.host}
        with ProductionSite(tmp_path, bots=0, **settings) as site:
            wait_until(lambda: server.polls, "the first sweep to start the chat bot")
            site.processes["beat"].kill()
            mina = Visitor(site.url)
            form = mina.get("/accounts/signup/").form_with("password1")
            mina.submit(form, username="Mina", email="mina@example.com", password1=PASSWORD)
            link = wait_until(lambda: re.search(r"\?start=([\w-]+)", mina.get("/notices/channels/").text))
            server.write_to_bot(f"/start {link[1]}")
            assert text_of(server.wait_for(1)).startswith("Linked")
            mina.submit(mina.get("/notices/channels/").form_with("address"), address=server.url + PATHS["ntfy"])
            server.wait_for(2)
            code, push_key = site.call(call_mina_and_give_the_push_key)
            server.wait_for(5)
            turns = [text_of(each) for each in server.received[2:] if "Topic" not in each.headers]
            assert len(turns) == 2 and all(text.startswith("Your turn") and code in text for text in turns)
            site.run("backup", tmp_path / "backup.gz")
            assert json.dumps(push_key) in gzip.decompress((tmp_path / "backup.gz").read_bytes()).decode()
            assert TOKEN not in site.output() and "Traceback" not in site.output()
