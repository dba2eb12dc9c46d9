"""One small site with a person in every role, and the situations that its routes need."""

from datetime import timedelta
from functools import cache, cached_property

from django.apps import apps
from django.db import connection
from django.db.models import F
from django.test import Client
from django.utils import timezone

from accounts.models import SignupLink, User
from games.api import bot_accounts, tokens
from games.boards.jaliz.forms import write_action
from games.learning import practice
from games.lobby import finding, invitations, waiting_room
from games.models import Control, Heartbeat, Seat, Table, Vote
from games.moderation import cases, sanctions
from games.moderation.models import AuditEntry, Banner, Report
from games.rules.golf.actions import Take
from games.tables import chat, votes
from games.tables.clocks import holidays
from games.tables.mending import friend_links, voting
from tests import clubs, make, moderators
from tests.people import PASSWORD, member

SECRET = "pomegranate"
"""In the table's title and in its chat."""

# Reading a page may note that it was read.
_NOTED_ON_READING = {"seen_move", "present_at", "read_at", "race", "last_login", "used_at"}


def stored():
    """Every row of the site's own, by model."""
    with connection.cursor() as cursor:
        return {name: cursor.execute(query).fetchall() for name, query in _queries().items()}


@cache
def _queries():
    """Composed once, since the guards read everything thousands of times."""
    return {
        model.__name__: str(
            model._base_manager.order_by("pk")
            .values_list(*(each.attname for each in model._meta.concrete_fields if each.name not in _NOTED_ON_READING))
            .query
        )
        for model in apps.get_models()
        if model._meta.app_label in ("accounts", "games", "moderation", "account", "mfa") and model is not Heartbeat
    }


class World:
    """`seated` hosts the table and plays `rival`. The table is public only for the role of spectator."""

    def __init__(self):
        self.seated, self.rival, self.stranger = member("Sara"), member("Omid"), member("Lale")
        self.spectator, self.visitor = self.stranger, None
        self.moderator = moderators.moderator("Maryam")
        self.superuser = moderators.superuser()
        for user in (self.moderator, self.superuser):
            user.set_password(PASSWORD)
            user.save()
        User.objects.update(verified_address=F("email"))
        self.suspended = self.seated
        self.table = None

    def become(self, role):
        """The browser of that role, which a suspended player opened before their suspension."""
        user = getattr(self, role)
        browser = moderators.browser_of(user) if user else Client()
        Table.objects.update(public=role == "spectator")
        if role == "suspended":
            User.objects.filter(pk=user.pk).update(suspended_until=timezone.now() + timedelta(days=1))
        return browser

    def playing(self, whose="seated", game="jaliz", **terms):
        terms = {"title": SECRET, "pace_hours": 24, **terms}
        self.table = make.running(game, [self.seated, self.rival], bots=1, **terms)
        make.play_until(self.table, lambda table: [seat.user for seat in make.waiting(table)] == [getattr(self, whose)])
        chat.say(self.table.pk, self.rival, SECRET)
        self.message = self.table.messages.get()
        self.seat = make.waiting(self.table)[0]

    def took(self):
        self.playing(game="golf")
        make.act(self.table, self.seated, Take(self.seat.prompt))

    def waiting_for_rival(self):
        self.playing("rival", moves_on_request=True)

    def rival_overdue(self):
        self.waiting_for_rival()
        make.pass_time(self.time_machine, timedelta(days=2))

    def against_bots(self):
        self.table = make.running("golf", [self.seated], bots=1, title=SECRET)
        make.play_until(self.table, make.waiting)

    def guided(self):
        self.table = practice.start_guided(self.seated, "golf")

    def paused(self):
        self.playing()
        for user in (self.seated, self.rival):
            votes.vote(self.table.pk, user, Vote.PAUSE)

    def away(self):
        self.waiting_for_rival()
        Seat.objects.filter(user=self.seated).update(control=Control.AWAY)

    def claimed(self):
        """Somebody asks for the seat of `rival`, who has no way back in."""
        self.playing()
        User.objects.filter(pk=self.rival.pk).update(name_only=True, verified_address="", password="!")
        self.request = voting.claim(self.table.pk, member("Nima"), self.rival.seats.get().number).request

    def seat_offered(self):
        self.playing()
        friend_links.offer_own_seat(self.table.pk, self.rival)
        self.request = self.table.requests.get()

    def finished(self):
        options = {"board": 4, "rounds": 1}
        self.table = make.play_out(make.running("golf", [self.seated, self.rival], options=options, title=SECRET))

    def open(self):
        self.table = make.open_table(host=self.seated, size=4, title=SECRET)
        waiting_room.join(self.table.pk, self.rival, link=self.table.link)
        self.invited = member("Nima")
        invitations.invite(self.table.pk, self.seated, self.invited)

    def invited_to_it(self):
        self.table = make.open_table(host=self.rival, title=SECRET)
        invitations.invite(self.table.pk, self.rival, self.seated)

    def roll_call(self):
        self.open()
        Table.objects.update(roll_call_until=timezone.now() + timedelta(days=1))
        Seat.objects.update(confirmed_at=timezone.now() - timedelta(days=9))

    def with_a_channel(self):
        self.channel = self.seated.channels.create(service="ntfy", address="https://ntfy.example/another-topic")

    def with_a_bot_account(self):
        self.bot = bot_accounts.make(self.seated, "Robin")
        tokens.make(self.bot, "", can_play=True)

    def on_holiday(self):
        for user in User.objects.all():
            holidays.begin(user, 3)

    def blocking(self):
        for user in User.objects.exclude(pk=self.rival.pk):
            user.blocks.create(user=self.rival)

    def changing_address(self):
        for user in User.objects.all():
            user.emailaddress_set.create(email=f"new-{user.email}")

    def newcomer(self):
        self.seated.set_unusable_password()
        self.seated.name_only, self.seated.guest_seen_at = True, timezone.now()
        self.seated.save()

    def locked_out(self):
        self.in_trouble()
        User.objects.filter(pk=self.rival.pk).update(verified_address="")

    def in_club(self):
        """`seated` organizes a private club that `rival` is in, with a season that takes entries."""
        self.invited = member("Nima")
        self.club = clubs.club_of(self.seated, [self.rival, self.invited])
        self.season = clubs.announced([self.rival, self.invited], club=self.club)

    def in_listed_club(self):
        self.club = clubs.club_of(self.rival, listed=True)

    def entered(self):
        self.in_club()
        self.club.members.update(is_organizer=True)
        self.season.entrants.create(user=self.seated)

    def organizing(self):
        self.in_club()
        self.table = clubs.running(clubs.started([self.rival, self.invited], club=self.club, name=SECRET))[0]
        self.seat = make.waiting(self.table)[0]

    def seeking(self):
        finding.ask(self.seated, "golf", 24, 2, rated=False, min_reliability=0, bots_after=timedelta())

    def warned(self):
        sanctions.warn(self.seated, self.moderator, "Rudeness")
        self.sanction = self.seated.sanctions.get()

    def in_trouble(self):
        """Something for nearly every action of a moderator."""
        self.playing()
        make.step(self.table)
        Seat.objects.filter(user=self.rival).update(late=1)
        cases.report(self.seated, Report.Ground.OTHER, "Rude", player=self.rival, table=self.table, message=None)
        sanctions.warn(self.rival, self.superuser, "Rudeness")
        cases.appeal(self.rival.sanctions.get(), "I was not")
        Banner.objects.create(text="Hello", until=timezone.now() + timedelta(days=1))
        AuditEntry.objects.create(moderator=self.superuser, action="warn", reason="Rudeness", player=self.rival)
        SignupLink.objects.create(note="For Nima")
        clubs.club_of(self.rival, [self.stranger])

    def hushed(self):
        self.in_trouble()
        Table.objects.update(chat_locked=True)
        self.table.messages.update(hidden=True)

    @cached_property
    def move(self):
        return write_action(make.sensible_action(self.table, self.seat))
