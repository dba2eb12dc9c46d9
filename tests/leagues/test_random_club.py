"""A club does random things for a season. After each, all accounts of a result agree, and no last word is false."""

from contextlib import suppress
from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.utils import timezone

from games.leagues import clubs as club_actions
from games.leagues import entries, organizing, rounds
from games.leagues.standings import standings
from games.models import Pairing, Status
from games.moderation import sanctions
from games.notices import inbox
from games.notices.channels import push
from games.rules.contract import Refusal
from games.rules.golf import Phase
from games.rules.golf.actions import Take
from games.tables import endings
from games.tables.history import log
from games.tables.history.take_back import take_back
from games.tables.locking import lock_table
from games.tables.results import outcome, verdict
from games.tables.seats import control, resigning
from tests import clubs, make, moderators
from tests.moderators import browser_of, plain, text_of
from tests.notices.channels import linked
from tests.services.channels import ChannelServer

pytestmark = [pytest.mark.django_db, pytest.mark.slow, pytest.mark.one_database]


class Club:
    def __init__(self, seed, server):
        self.rng, self.server, self.moderator = Random(seed), server, moderators.moderator()
        self.entrants, self.spare = [make.player() for _ in range(4)], make.player()
        club = clubs.club_of(members=[*self.entrants, self.spare])
        self.organizer = clubs.organizer_of(club)
        self.everybody = [*self.entrants, self.spare, self.organizer]
        for user in self.everybody:
            linked.channel(server, user, "telegram", address=str(user.pk))
        self.season = clubs.started(self.entrants, club=club, rated=True, round_count=3)

    def step(self):
        table = self.rng.choice(clubs.running(self.season) or list(self.season.tables.all()))
        seat = self.rng.choice(make.seats(table))
        deeds = [self.play_a_round] * 3 + [self.reach_last_day] * 2 + [self.take_a_move_back, self.resign, self.go_away]
        deeds += [self.substitute, self.suspend, self.lift, self.void, self.leave_club, self.come_back]
        with suppress(Refusal, ValidationError):
            self.rng.choice(deeds)(table, seat)
        clubs.work()

    def play_a_round(self, table, _seat):
        if table.status == Status.RUNNING and not table.hold:
            began = table.read_state().round
            make.play_until(table, lambda table: table.is_over or table.read_state().round > began)

    def reach_last_day(self, table, _seat):
        rounds.end_game(table.pk)

    def take_a_move_back(self, table, _seat):
        for seat in make.waiting(table) if table.read_state().phase is Phase.CHOOSING else ():
            make.act(table, seat.user, Take(seat.prompt))
            take_back(table.pk, seat.user, table.last_move, epoch=table.epoch)

    def resign(self, table, seat):
        resigning.resign(table.pk, seat.user)

    def go_away(self, table, seat):
        with lock_table(table.pk) as locked:
            locked.require_running()
            control.mark_away(locked, locked.seat_of(seat.user))

    def substitute(self, table, seat):
        organizing.substitute(table.pk, self.organizer, seat.pk, self.spare.pk)

    def suspend(self, _table, seat):
        sanctions.suspend(seat.user, self.moderator, "Rude", timezone.now() + timedelta(days=30))

    def lift(self, _table, _seat):
        for sanction in self.rng.choice(self.entrants).sanctions.all():
            sanctions.lift(sanction, self.moderator, "A mistake")

    def void(self, _table, _seat):
        with lock_table(self.rng.choice(self.season.tables.order_by("pk")).pk) as locked:
            endings.void(locked, "Collusion")

    def leave_club(self, _table, seat):
        club_actions.leave(self.season.club, seat.user)

    def come_back(self, _table, _seat):
        club_actions.join(self.season.club, user := self.rng.choice(self.entrants), link=self.season.club.link)
        entries.enter(self.season, user)

    def sent_to(self, user, about):
        messages = (each.json for each in self.server.received)
        return [plain(each["text"]) for each in messages if each["chat_id"] == user.pk and about in each["text"]]


def check_result(club, table):
    seats = make.seats(table)
    finishes = {each.user_id: each for each in outcome.finishes(table, seats)}
    gains = {change.user_id: change.mu - change.mu_before for change in table.rating_changes.all()}
    assert set(gains) == set(finishes) and all(gains[user] < 0 for user, each in finishes.items() if each.forfeited)
    for pairing in table.pairings.select_related("entrant"):
        finish = finishes.get(pairing.entrant.user_id)
        assert (pairing.outcome == Pairing.Outcome.FORFEIT) == bool(finish and finish.forfeited)
    for seat in seats:
        if seat.place == 1:
            assert not finishes[seat.user_id].forfeited and table.pairings.get(entrant__user=seat.user).place == 1
        if seat.has_player and not make.fresh(seat.user).is_suspended:
            said = plain(verdict.sentence(table, seats, log.reader_at(seats, seat.number)))
            assert said in text_of(browser_of(seat.user).get(table.get_absolute_url()))
            results = [each for each in club.sent_to(seat.user, table.code) if each.startswith("Game over")]
            assert not results or said in results[-1]
            assert seat.place == 1 or not any(word in said for word in ("You win", "You share"))


def check_last_words(club, user):
    items = inbox.latest(make.fresh(user), most=None)
    told = [plain(" ".join(item.sentences)) for item in items]
    about_sanctions = next((each for each in told if "suspen" in each and "in your seat" not in each), "")
    assert ("has suspended" in about_sanctions) == user.is_suspended
    for table in club.season.tables.filter(seats__user=user, seats__departure="suspended"):
        assert not table.moves.filter(remark="resigned", actor=table.seats.get(user=user).number).exists()
    champions = [line.user.name for line in standings(club.season) if line.has_won]
    if last := next((each for each in told if "champion" in each), ""):
        assert [each.name for each in club.entrants if f"{each.name} " in last or f"{each.name}," in last] == champions


@pytest.mark.parametrize("seed", range(3))
def test_whatever_a_club_does_its_results_agree_and_its_last_words_are_true(seed, settings, time_machine):
    time_machine.move_to("2027-03-01 09:00 +0000", tick=True)
    with ChannelServer() as server:
        linked.set_up(settings, server)
        push.make_keys()
        club, checked = Club(seed, server), {}
        for _step in range(24):
            club.step()
            time_machine.shift(timedelta(minutes=15))
            linked.send_all()
            for table in club.season.tables.exclude(ended_at=None):
                if checked.get(table.pk) != table.version:
                    check_result(club, table)
                    checked[table.pk] = table.version
            for user in club.everybody:
                check_last_words(club, user)
    assert len(checked) >= 2 and server.received
