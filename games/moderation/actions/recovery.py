"""A recovery link, for a player who is locked out and has no address to reset a password by."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import sign_in_links
from accounts.models import User
from games.moderation.actions.players import PlayerAction
from games.moderation.models import Report
from games.players import recovery


class MakeRecoveryLink(PlayerAction):
    code, title, permission, grave = "recover", _("Make a recovery link"), None, True
    explanation = _(
        "Whoever opens it chooses a new password for this account, so be sure whom you give it to. "
        "Everybody at the player’s tables is told."
    )
    reason_help = _("For the audit log.")

    @classmethod
    def bar(cls, moderator: User, target: User) -> str:
        if barred := super().bar(moderator, target):
            return barred
        if target.is_guest or target.is_bot_account:
            return gettext("Nobody can sign in to a guest’s or a bot’s account.")
        if target.gets_mail:
            return gettext("This player has a confirmed address, and can reset their password by mail.")
        if recovery.share_running_table(moderator, target):
            return gettext("You share a running game with this player, so another superuser must do this.")
        return ""

    def answers(self, report: Report) -> bool:
        return False

    def perform(self, reason: str) -> None:
        self._secret = sign_in_links.make(self.target, sign_in_links.Purpose.RECOVERY, by=self.moderator)

    def shown(self) -> tuple[str, dict[str, Any]]:
        return "admin/recovery_link.html", {"link": sign_in_links.address(self._secret)}
