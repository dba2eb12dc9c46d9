import pytest

from games.lobby import invitations, waiting_room
from games.models import Block, Invitation, Message
from games.moderation.models import AuditEntry, Report
from games.rules.contract import Refusal
from games.tables import chat
from tests import make
from tests.moderators import address, browser_of, do, heard, moderator, send, text_of

QUEUE = "/admin/moderation/report/"


@pytest.fixture
def quarrel():
    table = make.running(people=[make.player("Rude"), make.player("Mina"), make.player("Omid")])
    people = {user.name: user for user in make.users(table)}
    for name, text in [("Mina", "Good luck"), ("Rude", "You fool"), ("Omid", "Steady on")]:
        chat.say(table.pk, people[name], text)
    return table, Message.objects.get(text="You fool"), people


def report(user, url, **form):
    return browser_of(user).post(url, {"ground": "abuse", "text": "See this", **form})


def test_the_queue_shows_a_message_among_its_neighbours_and_acting_on_it_answers_every_reporter(mod, quarrel):
    table, message, people = quarrel
    url = f"/report/message/{message.pk}/"
    assert url in browser_of(people["Mina"]).get(f"{table.get_absolute_url()}chat/").content.decode()
    for name in ("Mina", "Mina", "Omid"):
        assert report(people[name], url).url == table.get_absolute_url()
    assert "2 open reports" in text_of(browser_of(mod).get("/admin/"))
    page = text_of(browser_of(mod).get(QUEUE))
    assert page.index("Good luck") < page.index("You fool") < page.index("Steady on")
    do(mod, people["Rude"], "mute", length=24, report=Report.objects.first().pk, reason="Private words")
    for name in ("Mina", "Omid"):
        assert "read your report and acted" in heard(people[name])
        assert "Private words" not in heard(people[name])
    assert "Mina" not in heard(people["Rude"])
    assert "nothing here" in text_of(browser_of(mod).get(QUEUE))


def test_a_dismissed_report_tells_its_reporter_why_and_is_settled_once(mod, quarrel):
    table, _message, people = quarrel
    report(people["Mina"], f"/report/table/{table.code}/")
    do(mod, Report.objects.get(), "dismiss", reason="Within the rules")
    assert "already been done" in text_of(send(moderator(), Report.objects.get(), "uphold"))
    assert "no action is needed" in heard(people["Mina"])
    assert "Within the rules" in text_of(browser_of(people["Mina"]).get("/reports/"))
    assert AuditEntry.objects.count() == 1


def test_an_action_on_somebody_else_does_not_close_a_report(mod, quarrel):
    _table, message, people = quarrel
    report(people["Mina"], f"/report/message/{message.pk}/")
    do(mod, make.player(), "warn", report=Report.objects.get().pk)
    assert Report.objects.get().is_open


def test_a_moderator_neither_reads_nor_settles_a_report_in_which_they_have_a_stake(mod):
    mina, omid = make.player(), make.player()
    table = make.running(people=[mod, mina, omid])
    report(mina, f"/report/player/{mod.pk}/")
    report(mina, f"/report/player/{omid.pk}/?table={table.code}")
    report(mod, f"/report/player/{omid.pk}/")
    assert Report.objects.count() == 3
    for each in Report.objects.all():
        assert browser_of(mod).get(address(each)).status_code == 404
        assert send(mod, each, "dismiss").status_code == 404
    assert "waiting for another moderator" in text_of(browser_of(mod).get("/admin/"))
    assert "3 open reports" in text_of(browser_of(moderator()).get("/admin/"))


def test_reporting_tells_a_stranger_nothing_of_a_private_table_nor_anybody_a_hidden_message(mod, quarrel):
    table, message, people = quarrel
    urls = [f"/report/message/{message.pk}/", f"/report/table/{table.code}/"]
    for url in [*urls, f"/report/player/{message.user_id}/?table={table.code}"]:
        assert browser_of(make.player()).get(url).status_code == 404
    do(mod, table, "hide_message", message=message.pk)
    assert browser_of(people["Mina"]).get(urls[0]).status_code == 404


def test_a_report_that_is_too_long_or_one_too_many_is_refused_and_its_text_kept():
    mina, url = make.player(), f"/report/player/{make.player().pk}/"
    assert "at most 1000 characters" in text_of(report(mina, url, text="x" * 1001))
    assert "Say in a few words" in text_of(report(mina, url, ground="other", text="\u200b"))
    for number in range(10):
        report(mina, url, text=f"Number {number}")
    refused = report(mina, url, text="The eleventh")
    assert (refused.status_code, Report.objects.count()) == (429, 10)
    assert "Try again in" in text_of(refused) and "The eleventh" in text_of(refused)


def test_a_block_hides_chat_and_keeps_two_players_apart_until_it_is_taken_back(quarrel):
    table, _message, people = quarrel
    mina, rude = people["Mina"], people["Rude"]
    browser_of(mina).post(f"/block/{rude.pk}/")
    assert "You fool" not in text_of(browser_of(mina).get(table.get_absolute_url()))
    assert "Rude" in text_of(browser_of(mina).get("/blocks/"))
    hers = make.open_table(host=mina, public=True)
    with pytest.raises(Refusal, match="cannot_join"):
        waiting_room.join(hers.pk, rude)
    browser_of(mina).post(f"/unblock/{rude.pk}/")
    waiting_room.join(hers.pk, rude)


def test_a_block_parts_two_players_wherever_no_game_has_started():
    mina, rude = make.player(), make.player()
    hers, his, inviting = (make.open_table(host=host, public=True) for host in (mina, rude, rude))
    waiting_room.join(hers.pk, rude)
    waiting_room.join(his.pk, mina)
    invitations.invite(inviting.pk, rude, mina)
    browser_of(mina).post(f"/block/{rude.pk}/")
    assert (make.users(hers), make.users(his), Invitation.objects.count()) == ([mina], [rude], 0)
    assert browser_of(mina).post(f"/block/{mina.pk}/").status_code == 404
    assert Block.objects.count() == 1
