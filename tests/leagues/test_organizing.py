import re
from datetime import timedelta
from random import Random

import pytest
from django.core.exceptions import ValidationError
from django.urls import reverse

from accounts import personal
from games.leagues import clubs as club_actions
from games.leagues import entries, organizing
from games.leagues.standings import standings
from games.lobby import waiting_room
from games.lobby.terms import TableTerms
from games.models import Block, Channel, Control, Season, Status
from games.moderation.models import Report
from games.notices import inbox, outgoing, routing
from games.rules.codec import to_json
from games.rules.contract import Refusal
from games.rules.golf import Options
from tests import clubs, make, moderators

pytestmark = pytest.mark.django_db


def hostless(club, size=2, members_only=True):
    terms = TableTerms(pace_hours=24, club_id=club.pk, members_only=members_only)
    return organizing.open_table(club, clubs.organizer_of(club), "golf", Options(), size, terms)


def said_to(user):
    return " ".join(sentence for item in inbox.latest(user) for sentence in item.sentences)


@pytest.fixture
def season():
    return clubs.started(2)


def test_an_organizer_seats_only_members_who_agreed_and_the_full_table_starts():
    willing, other, shy = (make.player() for _ in range(3))
    club = clubs.club_of(members=[willing, other])
    club_actions.join(club, shy, link=club.link)
    table, organizer = hostless(club), clubs.organizer_of(club)
    with pytest.raises(ValidationError, match="agreed to be seated"):
        organizing.seat_member(table.pk, organizer, shy.pk)
    organizing.seat_member(table.pk, organizer, willing.pk)
    assert "has given you a seat" in said_to(willing)
    waiting_room.leave(table.pk, willing)
    assert make.fresh(table).status == Status.OPEN
    waiting_room.join(table.pk, shy)
    organizing.seat_member(table.pk, organizer, other.pk)
    assert make.fresh(table).status == Status.RUNNING and set(make.users(table)) == {shy, other}


def test_a_blocked_pair_cannot_be_seated_and_the_organizer_is_not_told_why():
    first, second = make.player(), make.player()
    club = clubs.club_of(members=[first, second])
    Block.objects.create(by=first, user=second)
    table = hostless(club)
    waiting_room.join(table.pk, first)
    with pytest.raises(ValidationError, match="That member cannot be seated"):
        organizing.seat_member(table.pk, clubs.organizer_of(club), second.pk)


def test_a_table_for_members_refuses_anybody_else_even_with_its_link():
    club, outsider = clubs.club_of(), make.player()
    table = hostless(club)
    with pytest.raises(Refusal, match="members_only"):
        waiting_room.join(table.pk, outsider, link=table.link)
    table = hostless(club, members_only=False)
    waiting_room.join(table.pk, outsider, link=table.link)


def test_a_nudge_reaches_its_player_once_in_twelve_hours(season):
    [table], organizer = clubs.running(season), clubs.organizer_of(season.club)
    seat = make.waiting(table)[0]
    organizing.nudge(table.pk, organizer, seat.pk, seat.prompt)
    assert "reminds you" in said_to(seat.user)
    with pytest.raises(ValidationError, match="12 hours"):
        organizing.nudge(table.pk, organizer, seat.pk, seat.prompt)


def test_an_organizer_gives_time(season):
    [table] = clubs.running(season)
    seat = make.waiting(table)[0]
    before = seat.deadline
    organizing.give_time(table.pk, clubs.organizer_of(season.club), seat.pk, seat.prompt)
    assert abs(make.fresh(seat).deadline - before - timedelta(hours=24)) < timedelta(seconds=1)


def test_nobody_has_these_powers_at_their_own_table_or_without_being_an_organizer(season):
    [table] = clubs.running(season)
    seat = make.waiting(table)[0]
    rival = next(user for user in make.users(table) if user != seat.user)
    with pytest.raises(ValidationError, match="Only an organizer"):
        organizing.give_time(table.pk, rival, seat.pk, seat.prompt)
    season.club.members.update(is_organizer=True)
    for power, last in (
        (organizing.nudge, seat.prompt),
        (organizing.give_time, seat.prompt),
        (organizing.substitute, 1),
    ):
        with pytest.raises(ValidationError, match="You play at this table"):
            power(table.pk, rival, seat.pk, last)


def test_a_substitute_is_no_organizer_or_entrant_and_wins_nobody_points():
    season = clubs.started(4, round_count=2)
    (table, other), organizer = clubs.running(season), clubs.organizer_of(season.club)
    spare, helper = make.player(), make.player()
    season.club.members.create(user=spare, may_be_seated=True)
    season.club.members.create(user=helper, may_be_seated=True, is_organizer=True)
    seat = make.seats(table)[0]
    with pytest.raises(ValidationError, match="resigned, is away or is overdue"):
        organizing.substitute(table.pk, organizer, seat.pk, spare.pk)
    table.seats.filter(pk=seat.pk).update(control=Control.AWAY)
    for unfit in (organizer, helper, make.users(other)[0], make.player()):
        with pytest.raises(ValidationError, match="no organizer or entrant"):
            organizing.substitute(table.pk, organizer, seat.pk, unfit.pk)
    organizing.substitute(table.pk, organizer, seat.pk, spare.pk)
    assert make.users(table)[0] == spare and "given your seat to a substitute" in said_to(seat.user)
    with pytest.raises(ValidationError, match="You are a substitute"):
        entries.enter(season, spare)
    clubs.play_quickly(table)
    clubs.work()
    assert [(line.user, line.points) for line in standings(season) if line.played] == [
        (make.users(table)[1], 120),
        (seat.user, 0),
    ]
    opponent = moderators.browser_of(make.users(table)[1])
    assert f"the last place is for {seat.user.name}" in moderators.text_of(opponent.get(table.get_absolute_url()))
    profile = opponent.get(reverse("profile", args=[spare.pk]))
    assert (profile.context["results"], profile.context["record"]) == ([], [])
    # A fellow member, who did not play in it, sees the game too.
    assert "Played as a substitute" in moderators.browser_of(helper).get(reverse("profile", args=[spare.pk])).text


def test_an_organizer_sees_a_table_as_any_spectator_does_however_its_hidden_cards_lie():
    season = clubs.started(3, "jaliz", table_size=3)
    [table], organizer = clubs.running(season), clubs.organizer_of(season.club)

    def board_for(user):
        return moderators.browser_of(user).get(table.get_absolute_url()).context["board"]

    def own_pages():
        paths = (reverse("organize_table", args=[table.code]), reverse("club_overview", args=[season.club.code]))
        return [re.sub(r'value="[\w-]{12,}"', "", moderators.browser_of(organizer).get(path).text) for path in paths]

    as_organizer, before, rules = board_for(organizer), own_pages(), table.played.rules
    season.tables.update(state=to_json(rules.sample(rules.view(table.read_state(), None), Random(1))))
    assert (board_for(organizer), own_pages()) == (as_organizer, before)
    season.tables.update(public=True)
    assert as_organizer == board_for(make.player()) != board_for(make.users(table)[0])


def test_removing_a_member_drops_them_from_seasons_but_ends_no_game_of_theirs(season):
    club, organizer, member = season.club, clubs.organizer_of(season.club), clubs.entrants(season)[0]
    club_actions.remove(club, organizer, member.pk)
    assert season.entrants.get(user=member).dropped_at and member.seats.get().control == Control.PERSON
    with pytest.raises(ValidationError, match="removed you"):
        club_actions.join(club, member, link=club.link)
    club_actions.readmit(club, organizer, member.pk)
    club_actions.join(club, member, link=club.link)


def test_an_organizer_cannot_remove_their_own_rival_in_a_season():
    organizer, rival, outsider = (make.player() for _ in range(3))
    club = clubs.club_of(organizer, [rival, outsider])
    season = clubs.started([organizer, rival], club=club)
    entries.drop_out(season, organizer)
    with pytest.raises(ValidationError, match="both play in a season"):
        club_actions.remove(club, organizer, rival.pk)
    club_actions.set_organizer(club, organizer, outsider.pk, True)
    club_actions.remove(club, outsider, rival.pk)
    assert not rival.memberships.exists()


def test_a_club_always_has_an_organizer_and_a_newer_one_cannot_put_out_an_older():
    founder, second = make.player(), make.player()
    club = clubs.club_of(founder, [second])
    with pytest.raises(ValidationError, match="somebody else an organizer"):
        club_actions.leave(club, founder)
    club_actions.set_organizer(club, founder, second.pk, True)
    with pytest.raises(ValidationError, match="joined before you"):
        club_actions.remove(club, second, founder.pk)
    club_actions.leave(club, founder)
    club_actions.leave(club, second)
    assert make.fresh(club).closed_at


def test_a_block_with_an_organizer_keeps_a_player_out_and_hides_the_club():
    club, pest = clubs.club_of(listed=True), make.player()
    assert "Melons" in moderators.browser_of(pest).get("/clubs/").text
    Block.objects.create(by=clubs.organizer_of(club), user=pest)
    assert "Melons" not in moderators.browser_of(pest).get("/clubs/").text
    with pytest.raises(ValidationError, match="cannot join"):
        club_actions.join(club, pest)


def test_the_download_has_clubs_and_deleting_an_organizer_hands_the_club_on(season):
    first = clubs.entrants(season)[0]
    clubs.finish_round(season)
    exported = personal.export(first)
    assert exported["clubs"][0]["club__name"] == "Melons" and exported["seasons"][0]["rounds"][0]["points"] == 120
    personal.erase(clubs.organizer_of(season.club))
    assert clubs.organizer_of(season.club) == first
    name = first.name
    personal.erase(first)
    page = moderators.browser_of(clubs.entrants(season)[1]).get(season.get_absolute_url()).text
    assert name not in page and "Former player" in page


def test_a_moderator_acts_on_a_reported_club_unless_they_belong_to_it(season):
    club, member, moderator = season.club, clubs.entrants(season)[0], moderators.moderator()
    moderators.browser_of(member).post(reverse("report_club", args=[club.code]), {"ground": "name"})
    report = Report.objects.get(club=club)
    assert "Melons" in moderators.browser_of(moderator).get(moderators.address(report)).text
    moderators.do(moderator, club, "rewrite_club", name="Club 1", report=report.pk, **{f"season_{season.pk}": "One"})
    assert (club.name, season.tables.get().title, make.fresh(report).outcome) == ("Club 1", "One · Round 1", "upheld")
    assert "has changed the texts" in said_to(clubs.organizer_of(club))
    moderators.do(moderator, club, "appoint_organizer", person=member.name, alone="on")
    assert clubs.organizer_of(club) == member
    insider = moderators.moderator()
    club.members.create(user=insider)
    assert moderators.send(insider, club, "close_club").status_code == 403
    moderators.do(moderator, club, "close_club")
    assert not club.members.exists() and make.fresh(season).stage == Season.Stage.CANCELLED


def test_a_clubs_chat_group_hears_of_seasons_and_games_while_its_linker_is_an_organizer():
    users = [make.player(), make.player()]
    club = clubs.club_of(members=users)
    organizer = clubs.organizer_of(club)
    assert moderators.browser_of(users[0]).get(reverse("group_channels", args=["club", club.pk])).status_code == 404
    channel = Channel.objects.create(user=organizer, service="ntfy", address="x", group=f"club-{club.pk}")
    clubs.finish_season(clubs.started(users, club=club, round_count=1))
    routing.route_new()
    posted = [each.message for each in channel.deliveries.filter(notice=None).order_by("pk")]
    assert [each["headline"] for each in posted] == ["A new season", "The season has started", "The season is over"]
    assert users[0].name in posted[-1]["lines"][1]
    message = outgoing.prepare(channel, channel.deliveries.get(notice__kind="over")).message
    assert message.headline == "Game over"
    club_actions.set_organizer(club, organizer, users[0].pk, True)
    club_actions.set_organizer(club, organizer, organizer.pk, False)
    assert not Channel.objects.exists()
