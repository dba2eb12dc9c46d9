"""A family loses cookies, adds devices, asks for codes, merges accounts and votes, at random and through the pages.

The model knows who each browser really belongs to, and who each seat was given to. After every step no browser is shown
a hand or a game that its owner was not given, and every seat's player can get to it from a new browser.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction
from django.test import Client

from accounts.models import Letter
from games.models import Table, TableRequest
from games.tables import starting
from tests import make
from tests.lobby.joining.steps import join_by_name, sign_in_link_on
from tests.moderators import browser_of
from tests.people import PASSWORD, ask_for_code, member, sign_in
from tests.tables.mending.steps import seat_seen
from tests.tables.test_random_players import buttons

pytestmark = [pytest.mark.django_db, pytest.mark.one_database, pytest.mark.slow]

STEPS = 30


@dataclass(eq=False)
class Person:
    name: str
    browsers: list = field(default_factory=list)
    address: str = ""
    has_password: bool = False


class Family:
    """Three people at a private table, of whom two joined by name, and whoever else they bring in."""

    def __init__(self, seed, time_machine):
        self.rng, self.time_machine, self.done = Random(seed), time_machine, Counter()
        host = member("Sara")
        self.table = make.open_table(host=host, pace_hours=None, options={"rounds": 9})
        Table.objects.update(seed=self.rng.randbytes(32).hex())
        self.people = [Person("Sara", [browser_of(host)], has_password=True), Person("Ava"), Person("Bea")]
        for person in self.people[1:]:
            join_by_name(self.new_browser(person), self.table, person.name)
        starting.start(self.table.pk, host)
        self.given = {seat.number: self.named(seat.name) for seat in make.seats(self.table)}
        self.page, self.invitation = self.table.get_absolute_url(), f"/join/{self.table.link}/"

    def named(self, name):
        return next(person for person in self.people if person.name == name)

    def new_browser(self, person):
        person.browsers.append(Client())
        return person.browsers[-1]

    def at_seat(self, number):
        """A browser of the seat's player that shows it."""
        return next((each for each in self.given[number].browsers if seat_seen(each, self.table) == number), None)

    def step(self):
        """Whoever has no browser at their seat gets back in. Anybody else does something."""
        number = self.rng.choice(sorted(self.given))
        person, browser = self.given[number], self.at_seat(number)
        if browser is None:
            self.done[self.get_back_in(number)] += 1
            return
        actions = [self.lose_cookies] * 3 + [self.play] * 2 + [self.press] * 5 + [self.wait] * 2
        action = self.rng.choice([*actions, self.second_device, self.add_address, self.merge, self.impostor])
        action(person, browser, number)
        self.done[action.__name__] += 1

    def lose_cookies(self, person, browser, number):
        person.browsers.clear()

    def play(self, person, browser, number):
        for _move in range(0 if make.fresh(self.table).hold else 3):
            make.step(self.table)

    def wait(self, person, browser, number):
        make.pass_time(self.time_machine, timedelta(days=4))

    def second_device(self, person, browser, number):
        link = sign_in_link_on(browser.post("/accounts/other-device/", {"password": PASSWORD}, follow=True))
        self.new_browser(person).post(link)

    def add_address(self, person, browser, number):
        if person.has_password or person.address:
            return
        person.address = f"{person.name.lower()}@example.org"
        browser.post("/accounts/email/", {"email": person.address})
        Client().post(re.search(r"http\S+", Letter.objects.latest("pk").text)[0])

    def merge(self, person, browser, number):
        if person.has_password:
            return
        person.name, person.has_password = f"{person.name}Old", True
        member(person.name)
        browser.post(sign_in(browser, person.name).url, {"answer": "merge"})

    def press(self, person, browser, number):
        """Any button that asks or answers, and then a friend follows any link that has come of it."""
        pages = [browser.get(f"{self.page}mend/"), browser.get(self.page)]
        offered = [(path, form) for path, form in buttons(pages) if "/mend/" in path or "take-back" in path]
        weights = [8 if form.get("answer") == "yes" or "seat" in form else 1 for _path, form in offered]
        ((path, form),) = self.rng.choices(offered, weights)
        browser.post(path, form)
        self.done[form.get("kind") or form.get("answer")] += 1
        if (link := re.search(r"/seat/(\w+)/", browser.get(f"{self.page}mend/").text)) and self.rng.random() < 0.6:
            self.people.append(friend := Person(f"Friend{len(self.people)}"))
            self.given[TableRequest.objects.get(token=link[1]).seat] = friend
            self.new_browser(friend).post(link[0], {"name": friend.name})
            self.done["friend sits"] += 1

    def impostor(self, person, browser, number):
        """A stranger with the link fools the table, and the seat's own browser undoes it."""
        self.people.append(stranger := Person("Stranger"))
        if not self.claim(self.new_browser(stranger), number):
            return
        [(path, form)] = [each for each in buttons([browser.get("/")]) if each[1].get("answer") == "undo"]
        browser.post(path, form)

    def claim(self, browser, number):
        browser.post(f"{self.invitation}seat/", {"seat": number})
        asked = self.table.requests.filter(kind="claim", state="open", seat=number).last()
        for seat in make.seats(self.table) if asked else ():
            if seat.number != number:
                form = {"request": asked.pk, "answer": "yes", "cards_seen": 0}
                browser_of(seat.user).post(f"{self.page}mend/answer/", form)
        return asked is not None

    def get_back_in(self, number):
        person = self.given[number]
        browser = self.new_browser(person)
        if person.has_password:
            way, _answer = "password", sign_in(browser, person.name)
        elif person.address:
            way, code = "code", ask_for_code(browser, person.address)
            browser.post("/accounts/login/sent-code/", {"code": code})
        else:
            way, _asked = "claim", self.claim(browser, number)
        assert seat_seen(browser, self.table) == number, (person, way)
        return way

    def check(self):
        for person in self.people:
            for browser in person.browsers:
                seen = seat_seen(browser, self.table)
                assert browser.get(self.page).status_code != 200 if seen is None else self.given[seen] is person
        number = self.rng.choice(sorted(self.given))
        with transaction.atomic():
            self.get_back_in(number)
            self.given[number].browsers.pop()
            transaction.set_rollback(True)


@pytest.mark.parametrize("seed", [1, 2])
def test_every_seat_can_be_reached_by_its_player_and_by_nobody_else(time_machine, settings, seed):
    settings.RATE_LIMITS_ON = False
    time_machine.move_to("2027-03-01 09:00 +0000", tick=True)
    family = Family(seed, time_machine)
    for _step in range(STEPS):
        family.step()
        family.check()
    assert len(family.done) > 7, family.done
