"""Founding a club, and who belongs to it. What cannot be done raises a `ValidationError` that says why."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.core.exceptions import ValidationError
from django.db import transaction
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import personal
from accounts.models import User
from games.boards.codes import RefusalCode
from games.leagues import entries, news, seasons
from games.lobby import waiting_room
from games.models import Club, Ending, Entrant, Member, Season, Status
from games.models.table import new_code
from games.rules.contract import Refusal
from games.tables import admission, refusals
from games.tables.locking import lock_table
from games.tables.seats import seating
from jaliz_site.wording import number

MOST_MEMBERS = 500
MOST_CLUBS = 20
"""That one player belongs to."""

organizers_changed = Signal()
"""Sent with `club` when it may have lost an organizer."""


@contextmanager
def lock_club(club: Club, organizer: User | None = None) -> Iterator[Club]:
    """Lock a club and read it afresh, refusing an `organizer` who is none. Take it before a season's lock."""
    with transaction.atomic():
        club.refresh_from_db(from_queryset=Club.objects.select_for_update(no_key=True))
        if organizer and not is_organizer(club.pk, organizer):
            raise ValidationError(_("Only an organizer of the club can do that."))
        yield club


def is_organizer(club_id: int | None, user: User) -> bool:
    return club_id is not None and Member.objects.filter(club=club_id, user=user, is_organizer=True).exists()


def found(founder: User, name: str, description: str = "", listed: bool = False) -> Club:
    check_may_write(founder)
    with transaction.atomic():
        _check_room_for_club(founder)
        club = Club.objects.create(name=name, description=description, listed=listed)
        _add_member(club, founder, is_organizer=True)
    return club


def describe(club: Club, organizer: User, name: str, description: str, listed: bool) -> None:
    check_may_write(organizer)
    with lock_club(club, organizer):
        club.name, club.description, club.listed = name, description, listed
        club.save()


def replace_link(club: Club, organizer: User) -> None:
    with lock_club(club, organizer):
        club.link = new_code()
        club.save()


def check_may_write(user: User) -> None:
    """Raise `ValidationError` if the user is muted. Call it before publishing any text of theirs."""
    if user.is_muted:
        raise ValidationError(_("A moderator has muted you for now."))


def check_may_join(club: Club, user: User) -> None:
    if club.removals.filter(user=user).exists():
        raise ValidationError(_("An organizer has removed you from this club, and only an organizer can let you back."))
    if user.borrowed_name:
        raise ValidationError(refusals.explain(Refusal(RefusalCode.NEEDS_OWN_NAME)))
    organizers = club.members.filter(is_organizer=True).values_list("user", flat=True)
    if club.closed_at or admission.blocked_between(user, organizers):
        raise ValidationError(_("You cannot join this club."))
    if club.members.count() >= MOST_MEMBERS:
        raise ValidationError(_("This club is full. The limit is %(most)s.") % {"most": number(MOST_MEMBERS)})
    _check_room_for_club(user)


def _check_room_for_club(user: User) -> None:
    if user.memberships.count() >= MOST_CLUBS:
        raise ValidationError(_("You are in too many clubs. The limit is %(most)s.") % {"most": number(MOST_CLUBS)})


def join(club: Club, user: User, *, link: str = "", may_be_seated: bool = False) -> None:
    """Join a listed club, or any with its link."""
    with lock_club(club):
        if admission.is_member(club.pk, user.pk):
            return
        if not club.listed and link != club.link:
            raise ValidationError(_("You cannot join this club."))
        check_may_join(club, user)
        _add_member(club, user, may_be_seated=may_be_seated)


def _add_member(club: Club, user: User, **fields: bool) -> None:
    if not personal.lock_existing(user.pk):
        raise ValidationError(_("You cannot join this club."))
    club.members.create(user=user, **fields)


def leave(club: Club, user: User, *, hand_on: bool = False) -> None:
    """Leave a club; its last member closes it. With `hand_on`, a last organizer's place goes to the oldest member."""
    with lock_club(club):
        others = club.members.exclude(user=user)
        heir = others.order_by("-is_organizer", "pk").first()
        if heir and not heir.is_organizer:
            if not hand_on:
                raise ValidationError(_("Make somebody else an organizer first."))
            others.filter(pk=heir.pk).update(is_organizer=True)
        _part(club, user)
        if heir is None:
            close(club)


def remove(club: Club, organizer: User, user_id: int) -> None:
    with lock_club(club, organizer):
        member = _junior(club, organizer, user_id)
        if member.user == organizer:
            raise ValidationError(_("To go yourself, leave the club."))
        if _are_rivals(club, organizer, member.user):
            raise ValidationError(_("You both play in a season, so only an organizer outside it can remove them."))
        _part(club, member.user)
        club.removals.create(user=member.user)
        news.tell_removed(member.user_id, club)


def _are_rivals(club: Club, organizer: User, member: User) -> bool:
    """Whether both have entered a running season, so that removing the member would help the organizer."""
    still_in = Entrant.objects.filter(season__club=club, season__stage=Season.Stage.RUNNING, dropped_at=None)
    # An organizer who has dropped out keeps their points, and may come back.
    return still_in.filter(user=member, season__entrants__user=organizer).exists()


def readmit(club: Club, organizer: User, user_id: int) -> None:
    with lock_club(club, organizer):
        club.removals.filter(user=user_id).delete()


def set_organizer(club: Club, organizer: User, user_id: int, is_one: bool) -> None:
    with lock_club(club, organizer):
        member = _junior(club, organizer, user_id)
        if not is_one and not club.members.filter(is_organizer=True).exclude(pk=member.pk).exists():
            raise ValidationError(_("Make somebody else an organizer first."))
        member.is_organizer = is_one
        member.save(update_fields=["is_organizer"])
        organizers_changed.send(Club, club=club)


def _junior(club: Club, organizer: User, user_id: int) -> Member:
    """Look up a member for an organizer to act on. Refuses an organizer who joined earlier than this one."""
    member = club.members.select_related("user").filter(user=user_id).first()
    if member is None:
        raise ValidationError(_("That player is not a member of this club."))
    if member.is_organizer and member.pk < club.members.get(user=organizer).pk:
        raise ValidationError(_("An organizer who joined before you can only step down by their own choice."))
    return member


def _part(club: Club, user: User) -> None:
    """End a membership. Games that have started go on, so that an organizer cannot put an opponent out of one."""
    club.members.filter(user=user).delete()
    organizers_changed.send(Club, club=club)
    for season in club.seasons.filter(stage__in=[Season.Stage.ENTERING, Season.Stage.RUNNING]).order_by("pk"):
        entries.drop_out(season, user, resign=False)
    unstarted = club.tables.filter(status=Status.OPEN, members_only=True, seats__user=user)
    for table_id in unstarted.order_by("pk").values_list("pk", flat=True):
        with suppress(Refusal):  # It has started in the meantime.
            waiting_room.leave(table_id, user)


def close(club: Club) -> None:
    """Close a club for good: it loses its members, its seasons are called off, and its running games go on."""
    with lock_club(club):
        for season in club.seasons.order_by("pk"):
            seasons.cancel(season)
        for table_id in club.tables.filter(status=Status.OPEN).order_by("pk").values_list("pk", flat=True):
            with lock_table(table_id) as locked:
                if locked.table.status == Status.OPEN:
                    seating.close(locked, Ending.CANCELLED)
        club.members.all().delete()
        club.removals.all().delete()
        organizers_changed.send(Club, club=club)
        club.listed, club.link, club.closed_at = False, new_code(), timezone.now()
        club.save()
