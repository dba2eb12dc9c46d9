"""What a result shows beside the places: the winner's face, the awards and the running score."""

import pytest
from django.urls import reverse

from games.boards import boards
from games.boards.jaliz import awards as jaliz_awards
from games.lobby import invitations, rematch
from games.models import Notice
from games.rules.golf.happenings import RoundEnded, Scored
from games.rules.jaliz.happenings import Harvested, Traded
from games.tables.history import log
from games.tables.results import awards, running_score, verdict
from games.tables.sharing import pictures
from tests import make
from tests.tables.test_table import signed_in

SHORT = {"board": 4, "rounds": 2}


def values(contests):
    return {str(contest.title): dict(contest.values) for contest in contests}


def test_golfs_awards_go_by_the_boards_and_scores_of_each_round():
    log = [
        RoundEnded(1, (("Q", "Q", "2", "*"), ("3", "4", "3", "5"))),
        *(Scored(0, -1, -1, -1), Scored(1, 9, 9, 9)),
        RoundEnded(2, (("2", "3", "4", "5"), ("*", "K", "A", "*"))),
        *(Scored(0, 14, 14, 13), Scored(1, -5, -10, -1)),
    ]
    found = values(boards()["golf"].contests(log))
    assert (found["Best line"][0], found["Best line"][1]) == (24, 6)
    assert (found["Best round"], found["Most jokers"]) == ({0: 1, 1: 10}, {1: 2})


def test_jalizs_awards_count_gifts_harvests_and_paid_deals():
    log = [
        Traded(0, 1, ("pea", "pea"), (), (), ()),
        Traded(1, 2, ("pea",), ("bean",), (), ()),
        *(Harvested(2, 0, "pea", 5, 3), Harvested(2, 0, "pea", 2, 1), Harvested(1, 0, "pea", 1, 0)),
    ]
    expected = {"Most generous": {0: 2}, "Biggest harvest": {2: 3}, "Busiest trader": {1: 1, 2: 1}}
    assert values(jaliz_awards.contests(log)) == expected


@pytest.mark.django_db
def test_a_result_has_the_winners_face_confetti_and_awards_which_the_picture_has_too():
    table = make.play_out(make.running(options=SHORT))
    seats = make.seats(table)
    winner, reader = next(seat for seat in seats if seat.place == 1), log.reader_at(seats, None)
    page = signed_in(seats[0].user).get(table.get_absolute_url()).text
    banner = page.partition('class="verdict')[2].partition("</header>")[0]
    assert "confetti" in banner
    assert winner.face.url in banner
    given = awards.of(table, reader)
    svg = pictures.result("golf", verdict.rows(table, seats), reader.faces, given)
    assert given
    assert all(award.title in page and award.title in svg for award in given)


@pytest.mark.django_db
def test_the_running_score_counts_the_games_of_exactly_these_people():
    one, two, third = make.player(), make.player(), make.player()
    options = {"board": 4, "rounds": 1}
    ours = [make.play_out(make.running(people=[one, two], options=options, seed=seed)) for seed in (1, 2)]
    make.play_out(make.running(people=[one, two, third], options=options))
    make.running(people=[one, two], options=options)
    winners = [seat.user for table in ours for seat in make.seats(table) if seat.place == 1]
    seats = make.seats(ours[0])
    assert running_score.wins(ours[0], seats) == {seat.number: winners.count(seat.user) for seat in seats}


@pytest.mark.django_db
@pytest.mark.parametrize("declines_last", [True, False])
def test_a_rematchs_host_is_told_when_all_have_answered_and_starts_with_a_bot(declines_last):
    table = make.play_out(make.running(people=3, options={"board": 4, "rounds": 1}))
    host, keen, tired = make.users(table)
    again, told = rematch.ask(table.pk, host), Notice.objects.filter(kind=Notice.Kind.REMATCH)
    answers = [lambda: invitations.drop_invitation(again.pk, tired, tired.pk), lambda: rematch.ask(table.pk, keen)]
    for answer in answers[:: -1 if declines_last else 1]:
        assert not told.exists()
        answer()
    assert told.get().user == host
    client = signed_in(host)
    assert 'name="with_bots"' in client.get(again.get_absolute_url()).text
    client.post(reverse("room_start", args=[again.code]), {"with_bots": ""})
    assert make.fresh(again).started_at
    assert set(make.users(again)) == {host, keen, None}
