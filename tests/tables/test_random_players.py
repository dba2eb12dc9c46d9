"""Players do random things through the pages. After each, links lead somewhere, buttons work and results agree."""

import html
import re
from collections import Counter
from datetime import timedelta
from random import Random
from urllib.parse import urlsplit

import pytest
from django.core import mail
from django.db import transaction

from accounts.models import User
from games.models import Control, Status, Table
from games.notices import delivery
from tests import make, moderators
from tests.moderators import browser_of, heard, text_of
from tests.services.visitor import Page

pytestmark = [pytest.mark.django_db, pytest.mark.one_database]

STEPS = 24
# Pages that are the same whatever has happened at the tables, and forms that other tests play through.
UNRELATED = re.compile(
    r"/(static|rules|new|learn|accounts|holiday|manifest|reports|blocks?)\b|/(move|orders|say|switch)/"
)
WEIGHTS = {"join": 6, "rematch": 6, "vote": 3, "decline": 6, "resign": 3}


class Club:
    """Four players, their browsers and their mailboxes."""

    def __init__(self, seed, time_machine):
        self.rng, self.time_machine = Random(seed), time_machine
        self.moderator = moderators.superuser()
        self.players = [make.player(name) for name in ("Omid", "Sara", "Nima", "Lale")]
        self.mailed_links = {player.email: set() for player in self.players}
        self.done = Counter()

    def active(self):
        players = User.objects.filter(pk__in=[player.pk for player in self.players], is_active=True).order_by("pk")
        return [player for player in players if not player.is_suspended]

    def step(self):
        """Something that can be done just now, so that games do start and end."""
        actions = [self.press] * 4 + [self.wait, self.delete, self.suspend]
        if self.unfinished([Status.OPEN]):
            actions += [self.invite, *[self.press] * 3, *[self.start] * 5]
        if self.unfinished([Status.RUNNING]):
            actions += [self.hand_over] * 2 + [self.play] * 8 + [self.press] * 2
        if not self.unfinished():
            actions += [self.open] * 7
        self.rng.choice(actions)(self.rng.choice(self.active()))
        self.deliver_mail()

    def start(self, _player):
        table = self.unfinished([Status.OPEN])[0]
        for player in self.rng.sample(self.active(), len(self.active())):
            browser_of(player).post(f"/t/{table.code}/room/join/", {"link": table.link})
        browser_of(table.host).post(f"/t/{table.code}/room/start/")

    def unfinished(self, status=(Status.OPEN, Status.RUNNING)):
        return list(Table.objects.filter(status__in=status).order_by("pk"))

    def open(self, player):
        public, size = self.rng.random() < 0.5, self.rng.choice([2, 3])
        table = make.open_table(host=player, size=size, public=public, options={"rounds": 1, "board": 4})
        Table.objects.filter(pk=table.pk).update(seed=self.rng.randbytes(32).hex())
        for friend in self.active():
            if self.rng.random() < 0.6:
                browser_of(player).post(f"/t/{table.code}/room/invite/", {"name": friend.name})

    def invite(self, _player):
        for table in self.unfinished([Status.OPEN])[-1:]:
            name = self.rng.choice(self.players).name
            answer = browser_of(table.host).post(f"/t/{table.code}/room/invite/", {"name": name})
            assert answer.status_code in (302, 409)

    def press(self, player):
        browser = browser_of(player)
        if offered := buttons(pages_of(browser).values()):
            weights = [WEIGHTS.get(kind(path), 1) for path, _form in offered]
            ((path, form),) = self.rng.choices(offered, weights)
            browser.post(path, form)
            self.done[kind(path)] += 1

    def play(self, _player):
        for table in self.unfinished([Status.RUNNING])[:1]:
            if not table.hold:
                make.play_out(table)
                self.done["play"] += 1

    def suspend(self, player):
        if len(self.active()) > 2:
            moderators.do(self.moderator, player, "suspend", length=24)

    def hand_over(self, player):
        for table in self.unfinished([Status.RUNNING])[:1]:
            seat = moderators.held(self.rng.choice(make.seats(table)))
            moderators.send(self.moderator, table, "hand_over", seat=seat, person=player.name)

    def wait(self, _player):
        make.pass_time(self.time_machine, timedelta(hours=25))
        make.sweep()

    def delete(self, player):
        if len(self.active()) > 3:
            browser_of(player).post("/accounts/delete/", {"password": make.PASSWORD})

    def deliver_mail(self):
        make.pass_time(self.time_machine, timedelta(minutes=15))
        for player in self.players:
            delivery.send_due(player.pk)
        while mail.outbox:
            sent = mail.outbox.pop()
            self.mailed_links[sent.to[0]] |= {urlsplit(link).path for link in re.findall(r"http\S+", sent.body)}


def kind(path):
    return path.split("/")[-2]


def links(answer):
    found = (html.unescape(link) for link in re.findall(r'<a [^>]*href="(/[^"#]*)', answer.text))
    return {link for link in found if not UNRELATED.search(link)}


def pages_of(browser):
    """A player's lists and notices, and each table that those lead to, with its options."""
    found = {path: browser.get(path) for path in ("/", "/notices/")}
    for path in sorted({link for page in found.values() for link in links(page)} - set(found), key=order_of_tables):
        if path.startswith("/t/"):
            found[path] = browser.get(path, follow=True)
            if f"{path}options/" in links(found[path]):
                found[f"{path}options/"] = browser.get(f"{path}options/")
                if f"{path}mend/" in links(found[f"{path}options/"]):
                    found[f"{path}mend/"] = browser.get(f"{path}mend/")
    return found


def order_of_tables(path):
    """Codes are random, and a seed must give the same run."""
    return Table.objects.filter(code=kind(path)).values_list("pk", flat=True).first() or 0


def buttons(answers):
    return [
        (path, dict(form.values) | button)
        for answer in answers
        for form in Page("/", 200, {}, answer.content).forms
        if form.posts and not UNRELATED.search(path := form.action) and "name" not in form.names
        for button in form.buttons
    ]


def check_links_and_buttons(club, player, seen):
    browser = browser_of(player)
    pages = pages_of(browser)
    for link in {link for page in pages.values() for link in links(page)} | club.mailed_links[player.email]:
        is_table = re.fullmatch(r"/t/\w+/", link)
        if link not in pages and (is_table or (player, link) not in seen):
            seen.add((player, link))
            assert browser.get(link, follow=True).status_code == 200, link
    for path, page in pages.items():
        assert page.status_code == 200 and not getattr(page, "redirect_chain", None), path
    for path, form in buttons(pages.values()):
        # A button is tried again only once its table or that table's rematch has changed.
        versions = Table.objects.filter(code=path.split("/")[2]).values_list("version", "rematch__version").first()
        tried = (player, path, versions, *(form.get(name) for name in ("wish", "seat", "player", "kind", "answer")))
        if tried in seen:
            continue
        seen.add(tried)
        with transaction.atomic():
            answer = browser.post(path, form, follow=True)
            transaction.set_rollback(True)
        assert answer.status_code == 200 and "note error" not in answer.text, (path, form, text_of(answer)[:300])


def check_results(player):
    browser, won = browser_of(player), 0
    for seat in player.seats.filter(table__status=Status.FINISHED):
        table, seats = seat.table, make.seats(seat.table)
        stayed, left = ([s.place for s in seats if (s.control == Control.RESIGNED) == gone] for gone in (False, True))
        assert max(stayed) < min(left, default=99)
        is_sole_winner = [each.pk for each in seats if each.place == 1] == [seat.pk]
        for tail in ("", "log/"):
            assert ("you win" in text_of(browser.get(table.get_absolute_url() + tail)).lower()) == is_sole_winner
        won += seat.place == 1
    assert sum(row["won"] for row in browser.get(f"/players/{player.pk}/").context["results"]) == won
    assert text_of(browser.get("/")).count("You win!") <= won >= heard(player).count("You win!")


@pytest.mark.slow
def test_whatever_players_do_their_links_lead_somewhere_their_buttons_work_and_results_agree(time_machine, settings):
    settings.RATE_LIMITS_ON = False
    time_machine.move_to("2027-03-01 09:00 +0000", tick=True)
    club, seen = Club(1, time_machine), set()
    for _step in range(STEPS):
        club.step()
        for player in club.active():
            check_links_and_buttons(club, player, seen)
            check_results(player)
    assert club.done["play"] and len(club.done) > 2, club.done
