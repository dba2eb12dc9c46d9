"""Reports and appeals: making them, who may judge them, and settling them."""

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts import limits
from accounts.models import User
from games.models import Message, Table
from games.moderation.models import Appeal, Case, Outcome, Report, Sanction
from games.notices.moderator import Ruling, tell
from games.operations import moderating


def may_report_at(table: Table, user: User) -> bool:
    """Whether the table is the player's to know of."""
    return table.public or moderating.is_own_table(table, user) or table.invitations.filter(user=user).exists()


def report(
    by: User, ground: str, text: str, *, player: User | None, table: Table | None, message: Message | None
) -> None:
    """The same report twice is one report. May raise `limits.LimitReached`."""
    said = {"by": by, "ground": ground, "text": text, "player": player, "table": table, "message": message}
    with transaction.atomic():
        User.objects.select_for_update(no_key=True).get(pk=by.pk)
        if not Report.objects.filter(outcome=Outcome.OPEN, **said).exists():
            limits.spend("report", by)
            Report.objects.create(**said)


def appeal(sanction: Sanction, text: str) -> None:
    """A sanction is appealed once. May raise `limits.LimitReached`."""
    with transaction.atomic():
        if Appeal.objects.get_or_create(sanction=sanction, defaults={"text": text})[1]:
            limits.spend("report", sanction.player)


def reports_for(moderator: User) -> QuerySet[Report]:
    """Nobody reads or judges a report by them, about them or from a table of their own."""
    return Report.objects.exclude(Q(by=moderator) | Q(player=moderator) | moderating.held_seat(moderator, "table"))


def appeals_for(moderator: User) -> QuerySet[Appeal]:
    return Appeal.objects.exclude(sanction__player=moderator)


def settle(case: Case, outcome: Outcome, answer: str, moderator: User) -> bool:
    """Close a case and tell its player. False if somebody else has just done so."""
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
    """An action answers its report, and all others of the same message. Its reason is not the reporters' to read."""
    same = Q(message=acted_on.message_id) if acted_on.message_id else Q(pk=acted_on.pk)
    for each in reports_for(moderator).filter(same, outcome=Outcome.OPEN).select_related("by"):
        settle(each, Outcome.UPHELD, "", moderator)
