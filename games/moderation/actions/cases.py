"""Settling a report without another action, and deciding an appeal."""

from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.moderation import cases, rights, sanctions
from games.moderation.actions.base import Action
from games.moderation.actions.players import rank_bar
from games.moderation.models import Appeal, Outcome, Report
from games.rules.contract import Refusal
from games.tables.moderating import ModeratorRefusalCode


class Dismiss(Action[Report]):
    code, title, permission = "dismiss", _("Dismiss the report"), rights.SETTLE
    done = _("The report is dismissed.")
    explanation = _("The reporter hears that no action is needed.")
    reason_help = _("The reporter reads this.")
    outcome = Outcome.DISMISSED

    @classmethod
    def suits(cls, target: Report) -> bool:
        return target.is_open

    def perform(self, reason: str) -> None:
        if not cases.settle(self.target, self.outcome, reason, self.moderator):
            raise Refusal(ModeratorRefusalCode.ALREADY_SO)
        self.entry.player, self.entry.table = self.target.player, self.target.table
        self.entry.details["settled"] = self.target.pk


class Uphold(Dismiss):
    code, title = "uphold", _("Close the report as dealt with")
    done = _("The report is closed.")
    explanation = _("The reporter hears that a moderator has acted.")
    outcome = Outcome.UPHELD


class RefuseAppeal(Action[Appeal]):
    code, title, permission = "refuse_appeal", _("Refuse the appeal"), rights.SETTLE
    done = _("The appeal is refused.")
    explanation = _("The sanction stands, and cannot be appealed again.")
    reason_help = _("The player reads this.")
    outcome = Outcome.DISMISSED

    @classmethod
    def bar(cls, moderator: User, target: Appeal) -> str:
        return rank_bar(moderator, target.sanction.player)

    @classmethod
    def suits(cls, target: Appeal) -> bool:
        return target.is_open

    def perform(self, reason: str) -> None:
        if not cases.settle(self.target, self.outcome, reason, self.moderator):
            raise Refusal(ModeratorRefusalCode.ALREADY_SO)
        self.entry.player, self.entry.details["sanction"] = self.target.sanction.player, self.target.sanction.kind


class GrantAppeal(RefuseAppeal):
    code, title = "grant_appeal", _("Grant the appeal")
    done = _("The appeal is granted.")
    explanation = _("The sanction is lifted.")
    outcome = Outcome.UPHELD

    def perform(self, reason: str) -> None:
        super().perform(reason)
        sanctions.lift(self.target.sanction, self.moderator, reason)
