from datetime import timedelta
from random import Random

import pytest

from accounts.models import User
from games.boards import boards
from games.models import Notice
from games.notices import mail
from games.notices.recipient import Recipient
from games.rules.codec import to_json
from games.tables import chat
from games.tables.clocks import extra_time
from games.tables.history import log
from tests import make
from tests.browser.pages import plain
from tests.notices.turns import called, opponent, read
from tests.people import html_of


@pytest.mark.parametrize("game", boards())
def test_a_turn_mail_says_what_happened_and_what_to_do_and_links_to_the_table(post, settings, game):
    table, user = called(game)
    [sent] = post()
    recipient = Recipient(user, table, make.seats(table))
    view = table.played.rules.view(table.read_state(), recipient.seat.number)
    last = log.lines(table, recipient.reader, log.entries(table))[-1]
    assert plain(recipient.board.ask(make.prompts(table)[recipient.seat.number], view, recipient.reader)) in read(sent)
    assert plain(last.sentences[0]) in read(sent)
    assert f'href="{settings.SITE_URL}/t/{table.code}/"' in html_of(sent)


@pytest.mark.parametrize("game", boards())
def test_mail_is_the_same_however_the_hidden_cards_lie(game):
    table, rng = make.running(game, 3, pace_hours=24), Random(1)
    rules = table.played.rules
    for _move in range(40):
        for seat in make.waiting(table):
            notices = [Notice(kind=make.prompts(table)[seat.number].notice)]
            real = mail.compose(seat.user, notices, Recipient(seat.user, table, make.seats(table)))
            view, stored = rules.view(table.read_state(), seat.number), table.state
            table.state = to_json(rules.sample(view, rng))
            assert table.state != stored
            assert mail.compose(seat.user, notices, Recipient(seat.user, table, make.seats(table))) == real
            table.state = stored
        make.step(table)


def test_the_deadline_is_on_the_readers_clock(post):
    called(pace_hours=24)
    User.objects.update(time_zone="Asia/Tehran")
    assert "until Tue 2 Mar, 12:30 (Tehran)" in read(post()[0])


def test_a_table_without_a_clock_names_no_deadline(post):
    called(pace_hours=None)
    assert "You have until" not in read(post()[0])


def test_a_reminder_queued_before_an_extension_shows_the_new_deadline(post, time_machine):
    table, user = called(pace_hours=24)
    post()
    make.pass_time(time_machine, timedelta(hours=18))
    [seat] = make.waiting(table)
    extra_time.give_time(table.pk, opponent(table, user), seat.number, seat.prompt)
    [sent] = post(user)
    assert "[Your time is running out]" in read(sent) and "until Wed 3 Mar, 09:00" in read(sent)


def test_a_player_is_told_of_a_move_that_was_made_for_them(post, time_machine):
    _table, user = called(pace_hours=24)
    post()
    make.pass_time(time_machine, timedelta(hours=24))
    [sent] = post(user, minutes=1)
    assert "[A move was made for you]" in read(sent) and "Made at the deadline" in read(sent)


def test_the_end_of_a_game_is_mailed_to_each_player_with_the_scores(post):
    table = make.play_out(make.running(options={"rounds": 1}))
    arrived = post(minutes=10)
    assert len(arrived) == 2
    for seat in make.seats(table):
        [said] = [read(sent) for sent in arrived if seat.user.email in sent.recipients]
        assert said.startswith("[Game over]") and f"{seat.rank}. {seat.name}: " in said.replace("−", "-")
        assert ("You win!" in said) == (seat.rank == 1)


def test_a_persian_readers_mail_runs_right_to_left_with_persian_dates(post):
    called(pace_hours=24)
    User.objects.update(language="fa")
    html = html_of(post()[0])
    assert '<div lang="fa" dir="rtl"' in " ".join(html.split()) and "۱۱ اسفند" in html


def test_what_players_wrote_stays_text_in_the_subject_and_the_body(post):
    typed = "<b>{{ 7|add:7 }}</b> %(game)s"
    table, user = called()
    type(table).objects.update(title=f"{typed}\r\nBcc: x@example.com")
    chat.say(table.pk, opponent(table, user), f"@{user.name} {typed}")
    [sent] = post()
    assert (sent.recipients, sent["Bcc"]) == ([user.email], None)
    assert typed in sent["Subject"] and read(sent).count(typed) == 3
    assert "<b>" not in html_of(sent) and "&lt;b&gt;{{ 7|add:7 }}" in html_of(sent)
