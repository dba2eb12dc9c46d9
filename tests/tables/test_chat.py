import pytest

from games.boards.codes import RefusalCode
from games.models import Block, Message, Notice
from games.rules.contract import Refusal
from games.tables import chat
from tests import make

pytestmark = pytest.mark.django_db


def test_naming_a_player_notifies_them_however_the_name_is_typed():
    ali, kian, sara = make.player("علی"), make.player("Kian"), make.player("Sara")
    table = make.running(people=[ali, kian, sara])
    chat.say(table.pk, sara, "@علي and @KIAN, not sara@example.com or @Sara")
    assert {notice.user for notice in Notice.objects.filter(kind="mention")} == {ali, kian}


def test_a_blocked_player_cannot_call_for_attention():
    table = make.running()
    first, second = make.users(table)
    Block.objects.create(by=second, user=first)
    chat.say(table.pk, first, f"@{second.name}")
    assert not Notice.objects.filter(kind="mention").exists()


@pytest.mark.parametrize(
    ("text", "why"), [(" \u202e\0 ", RefusalCode.EMPTY_MESSAGE), ("x" * 501, RefusalCode.LONG_MESSAGE)]
)
def test_a_message_with_nothing_or_too_much_in_it_is_refused(text, why):
    table = make.running()
    with pytest.raises(Refusal, match=why):
        chat.say(table.pk, table.host, text)


def test_a_message_sent_twice_is_said_once():
    table = make.running()
    for _ in range(2):
        chat.say(table.pk, table.host, "hello", once="one")
    assert Message.objects.count() == 1


def test_nobody_who_watches_a_public_table_reads_its_chat(client):
    table = make.running(public=True)
    chat.say(table.pk, table.host, "pomegranate")
    for reader, reads in [(None, False), (make.player(), False), (table.host, True)]:
        if reader:
            client.force_login(reader)
        for page in ("", "chat/"):
            assert ("pomegranate" in client.get(table.get_absolute_url() + page).text) == reads
