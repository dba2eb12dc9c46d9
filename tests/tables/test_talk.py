"""Ready phrases, nudges, presence and the bots' phrases."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.limits import LimitReached
from games.models import Block, Message, Notice, Table
from games.notices import kinds
from games.rules.contract import Refusal
from games.tables import chat, nudges
from games.tables.views import company
from tests import make
from tests.tables.test_table import known, signed_in

pytestmark = pytest.mark.django_db


def page(user, table):
    return signed_in(user).get(table.get_absolute_url()).text


def said(user, table):
    return [line.text for line in signed_in(user).get(table.get_absolute_url()).context["chat"].lines]


def refusal_of(action, *args):
    with pytest.raises(Refusal) as refused:
        action(*args)
    return refused.value.code


def test_a_phrase_is_read_in_each_readers_language_and_sends_no_notice():
    table = make.running(people=[make.player(), reader := make.player(language="fa")])
    writer, notices = next(user for user in make.users(table) if user != reader), Notice.objects.count()
    chat.say_phrase(table.pk, writer, "hello")
    assert said(reader, table) == ["سلام!"]
    assert said(writer, table) == ["Hello!"]
    assert Notice.objects.count() == notices


def test_blocks_mutes_and_limits_hold_for_phrases(settings):
    table = make.running()
    me, other = make.users(table)
    Block.objects.create(by=other, user=me)
    for _ in range(20):
        chat.say_phrase(table.pk, me, "hello")
    assert (len(said(me, table)), said(other, table)) == (20, [])
    with pytest.raises(LimitReached):
        chat.say_phrase(table.pk, me, "hello")
    assert refusal_of(chat.say_phrase, table.pk, other, "nudge") == "table_bad_form"
    other.muted_until = timezone.now() + timedelta(days=1)
    assert refusal_of(chat.say_phrase, table.pk, other, "hello") == "table_muted"


@pytest.mark.parametrize(("is_locked", "phrases"), [(False, ["for_you"]), (True, [])])
def test_a_phrase_goes_once_with_a_move_and_never_stops_it(is_locked, phrases):
    table = make.running()
    Table.objects.update(chat_locked=is_locked)
    form = {"stamp": "0.a", "prompt": make.prompts(table)[0].id, "take": "", "phrase": "for_you"}
    client, before = signed_in(make.users(table)[0]), table.last_move
    for _ in range(2):
        assert client.post(f"{table.get_absolute_url()}move/", form, headers=known(table)).status_code == 200
    assert (make.fresh(table).last_move, [each.phrase for each in Message.objects.all()]) == (before + 1, phrases)


def test_the_awaited_player_is_nudged_once_in_twelve_hours_by_anybody(wait):
    table = make.running(people=3)
    awaited, first, second = make.users(table)
    assert refusal_of(nudges.nudge, table.pk, first, 2) == "table_not_waiting"
    nudges.nudge(table.pk, first, 0)
    (notice,) = Notice.objects.filter(kind=Notice.Kind.NUDGE, user=awaited)
    assert f"{first.name}\u2069 nudges you" in kinds.sentences(notice, None)[0]
    wait(timedelta(hours=11))
    assert refusal_of(nudges.nudge, table.pk, second, 0) == "table_already_nudged"
    wait(timedelta(hours=1))
    assert 'class="awaited note"' in page(second, table)
    nudges.nudge(table.pk, second, 0)


def test_nobody_is_nudged_in_their_own_quiet_hours(wait):
    table = make.running()
    awaited, other = make.users(table)
    awaited.time_zone, awaited.quiet_hours = "Asia/Tehran", [15]
    awaited.save()
    assert refusal_of(nudges.nudge, table.pk, other, 0) == "table_resting"
    table.seats.update(present_at=None)
    assert "It is night there" in page(other, table)


def test_a_nudge_across_a_block_sends_nothing():
    table = make.running()
    awaited, other = make.users(table)
    Block.objects.create(by=awaited, user=other)
    nudges.nudge(table.pk, other, 0)
    assert not Notice.objects.filter(kind=Notice.Kind.NUDGE).exists()
    assert said(awaited, table) == []


def test_only_table_mates_see_who_is_here_and_not_of_somebody_who_turned_it_off():
    table = make.running(people=4, public=True)
    me, _here, shy, _gone = make.users(table)
    table.seats.update(present_at=timezone.now())
    table.seats.filter(number=3).update(present_at=timezone.now() - timedelta(minutes=5))
    shy.shows_presence = False
    shy.save()
    assert 'data-present="1"' in page(me, table)
    assert 'data-present=""' in page(make.player(), table)


def test_only_a_bot_has_words_put_in_its_mouth(monkeypatch):
    monkeypatch.setattr(company, "BOT_TALKS", 1)
    table = make.running(people=1, bots=1, options={"board": 4, "rounds": 3})
    bot, speakers = next(seat for seat in make.seats(table) if seat.is_bot), set()
    client = signed_in(next(filter(None, make.users(table))))
    for number in (1, 2):
        headers = known(table)
        make.play_until(table, lambda table, number=number: table.read_state().round > number)
        speakers |= set(re.findall(r'data-bot="(\d)"', client.get(table.get_absolute_url(), headers=headers).text))
    assert speakers == {str(bot.number)}
