"""Reports and appeals: making them, who may judge them, and settling them."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import limits
from accounts.models import User
from games.models import Club, Member, Message, Table
from games.moderation import rights
from games.moderation.models import Appeal, Case, Outcome, Report, Sanction
from games.notices.moderator import Ruling, tell
from games.tables import admission, moderating


def may_report_at(table: Table, user: User) -> bool:
    """Whether the player may know that the table exists, and so may report it."""
    return admission.may_see(table, user.pk) or moderating.has_sat_at(table, user)


def report(
    by: User,
    ground: str,
    text: str,
    *,
    player: User | None,
    table: Table | None,
    message: Message | None,
    club: Club | None = None,
) -> Report:
    """File a report, unless the same one is open already. May raise `limits.LimitReached`."""
    said = {
        "by": by,
        "ground": ground,
        "text": text,
        "player": player,
        "table": table,
        "message": message,
        "club": club,
    }
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=by.pk)
        if filed := Report.objects.filter(outcome=Outcome.OPEN, **said).first():
            return filed
        limits.spend("report", by)
        return Report.objects.create(**said)


def appeal(sanction: Sanction, text: str) -> None:
    """File an appeal, unless the sanction has one. May raise `limits.LimitReached`."""
    with transaction.atomic():
        if Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})[1]:
            limits.spend("report", sanction.player)


def reports_for(moderator: User) -> QuerySet[Report]:
    """The reports that a moderator may read and judge: none by them, about them or from their own table or club."""
    own_clubs = Q(club__in=Member.objects.filter(user=moderator).values("club"))
    return Report.objects.exclude(
        Q(by=moderator) | Q(player=moderator) | own_clubs | moderating.own_table(moderator, "table")
    )


def has_a_judge(report: Report) -> bool:
    """Whether any moderator has no conflict of interest in the report. On a family's site, the only one often plays."""
    staff = User.objects.filter(is_staff=True, is_active=True).exclude(suspended_until__gt=timezone.now())
    return any(each.has_perm(rights.SETTLE) and reports_for(each).filter(pk=report.pk).exists() for each in staff)


def appeals_for(moderator: User) -> QuerySet[Appeal]:
    return Appeal.objects.exclude(sanction__player=moderator)


def settle(case: Case, outcome: Outcome, answer: str, moderator: User) -> bool:
    """Close a case and notify its player. False if a concurrent request has already closed it."""
    still_open = type(case)._default_manager.filter(pk=case.pk, outcome=Outcome.OPEN)
    if not still_open.update(outcome=outcome, answer=answer, settled_at=timezone.now(), settled_by=moderator):
        return False
    upheld = outcome == Outcome.UPHELD
    if isinstance(case, Appeal):
        tell(case.sanction.player, Ruling.APPEAL_GRANTED if upheld else Ruling.APPEAL_REFUSED, answer)
    elif isinstance(case, Report):
        tell(case.by, Ruling.REPORT_UPHELD if upheld else Ruling.REPORT_DISMISSED, answer)
    return True


def uphold_by_acting(acted_on: Report, moderator: User) -> None:
    """Uphold a report that was acted on, and all others of the same message, without giving the reason."""
    same = Q(message=acted_on.message_id) if acted_on.message_id else Q(pk=acted_on.pk)
    for each in reports_for(moderator).filter(same, outcome=Outcome.OPEN).select_related("by"):
        settle(each, Outcome.UPHELD, "", moderator)
