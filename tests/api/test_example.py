"""examples/bot.py over HTTP against the real site, and offline in `simulate`."""

import io
import json
import re
import sys
import urllib.request

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.lobby import invitations, waiting_room
from tests import make
from tests.people import PASSWORD
from tests.services.environment import ROOT, clean_environment, wait_until
from tests.services.process import Process
from tests.services.visitor import Visitor

EXAMPLE = "examples.bot:decide"


def invite_to_a_table_that_fills():
    table = make.open_table(size=2, bot_accounts_welcome=True)
    invitations.invite(table.pk, table.host, User.objects.get(username="Robin"))
    waiting_room.join(table.pk, make.player(), link=table.link)


@pytest.mark.slow
def test_the_example_plays_both_games_to_their_end_through_a_restart(site, tmp_path):
    mina = Visitor(site.url)
    mina.submit(
        mina.get("/accounts/signup/").form_with("password1"), username="Mina", email="m@example.com", password1=PASSWORD
    )
    page = mina.submit(mina.get("/accounts/api/bots/new/").form_with("password"), name="Robin", password=PASSWORD)
    token = re.search(r"jaliz_\w+", page.text)[0]

    site.call(invite_to_a_table_that_fills)

    def games():
        request = urllib.request.Request(f"{site.url}/api/v1/me/games", headers={"Authorization": f"Bearer {token}"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as answer:
            return json.load(answer)["items"]

    command = [sys.executable, "-u", ROOT / "examples/bot.py", site.url, "golf", "jaliz"]
    bot = Process(command, tmp_path / "bot.log", env=clean_environment(JALIZ_TOKEN=token, no_proxy="*"))
    bot.restart()
    try:
        wait_until(lambda: sum(game["last_move"] > 10 for game in games()) == 2, bot.output)
        site.kill()
        wait_until(lambda: "No answer" in bot.output(), bot.output)
        site.start()
        wait_until(lambda: [game["ending"] for game in games()] == ["played"] * 2, bot.output, seconds=600, every=0.5)
    finally:
        bot.kill()
    assert "Traceback" not in bot.output() + site.output()
    assert bot.output().count("Every seat at this table is taken") == 1
    assert all(seat["control"] == "person" for game in games() for seat in game["seats"] if seat["player"])


def simulate(*words):
    printed = io.StringIO()
    call_command("simulate", *words, "--json", stdout=printed)
    return json.loads(printed.getvalue())


@pytest.mark.parametrize("game", [["golf"], ["jaliz", "--advanced"]])
def test_the_example_is_measured_against_the_sites_bots(game):
    figures = simulate(*game, "--games", "3", "--bots", f"{EXAMPLE}, Easy,easy")
    assert figures["finished"] == 3 and list(figures["win_share"]) == [EXAMPLE, "easy"]


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ("return 1 / 0", "ZeroDivisionError"),
        ("return {'kind': 'place', 'prompt': table['prompt']['id'], 'cell': 0}", "is an illegal move"),
        ("return None", "null is no action"),
    ],
)
def test_a_bot_that_fails_is_named_with_the_seed_and_the_position(tmp_path, monkeypatch, body, said):
    module = f"Faulty{len(body)}"
    (tmp_path / f"{module}.py").write_text(f"def decide(table):\n    {body}\n")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(CommandError) as failure:
        simulate("golf", "--seed", "7", "--bots", f"easy,{module}.decide")
    words, _colon, position = str(failure.value).partition("The position: ")
    assert f"The bot {module}.decide failed in seat 1, in game 0 of seed 7" in words and said in words
    assert json.loads(position)["choices"]["draw"]


@pytest.mark.parametrize(("path", "said"), [("no.such:bot", "cannot be imported"), ("examples.bot", "not a function")])
def test_a_path_that_names_no_function_is_refused(path, said):
    with pytest.raises(CommandError, match=said):
        simulate("golf", "--bots", path)
