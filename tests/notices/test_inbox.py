from datetime import timedelta

import pytest
from django.utils import timezone

from games.lobby import invitations
from games.models import Block, Notice
from games.notices import inbox, moderator
from games.notices.moderator import Ruling
from games.tables import chat
from tests import make
from tests.browser.pages import plain
from tests.notices.turns import called, opponent


def test_the_menu_counts_news_until_the_notices_page_has_shown_it(client):
    table, user = called()
    chat.say(table.pk, opponent(table, user), f"@{user.name} <i>hello</i>")
    invitations.invite((other := make.open_table()).pk, other.host, user)
    client.force_login(user)
    assert "2 new" in client.get("/accounts/settings/").text
    page = plain(client.get("/notices/").text)
    assert "&lt;i&gt;hello" in page and f"{other.host.name} invites you" in page
    assert inbox.unread(user).count() == 0


def test_news_that_was_read_on_the_site_is_not_mailed_but_a_question_is(client, post):
    table, user = called()
    chat.say(table.pk, opponent(table, user), f"@{user.name} hello")
    client.force_login(user)
    client.get("/notices/")
    [sent] = post(minutes=5)
    assert "hello" not in sent.get_body(["plain"]).get_content()


def test_blocking_a_player_hides_what_they_wrote_to_me():
    table, user = called()
    chat.say(table.pk, rude := opponent(table, user), f"@{user.name} you turnip")
    Block.objects.create(by=user, user=rude)
    assert "turnip" not in str(inbox.latest(user)[0].sentences)


@pytest.mark.parametrize("ruling", Ruling)
def test_every_ruling_has_words_and_carries_its_reason(ruling):
    moderator.tell(user := make.player(), ruling, "Because", until=timezone.now(), name="Mina")
    ruled, reason = inbox.latest(user)[0].sentences
    assert ruled.endswith(".") and "Because" in reason


def test_older_notices_are_on_the_next_page_and_stay_unread_until_then(client):
    client.force_login(user := make.player())
    for _ in range(inbox.PAGE + 1):
        moderator.tell(user, Ruling.MESSAGE, "Hello")
    older = client.get("/notices/", {"before": "9" * 30}).context["older"]
    assert inbox.unread(user).count() == 1
    assert len(client.get("/notices/", {"before": older}).context["items"]) == 1


def test_old_notices_go_unless_they_are_still_owed(time_machine):
    user = make.player()
    Notice.objects.create(user=user, kind="over")
    owed = Notice.objects.create(user=user, kind="over", due_at=timezone.now())
    unread_warning = Notice.objects.create(user=user, kind="moderator")
    time_machine.shift(inbox.KEPT_FOR + timedelta(days=1))
    recent = Notice.objects.create(user=user, kind="over")
    inbox.tidy()
    assert set(Notice.objects.all()) == {owed, unread_warning, recent}
