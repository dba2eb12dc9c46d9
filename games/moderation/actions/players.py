"""What a moderator can do to a player, and what a superuser can besides."""

from typing import ClassVar

from django import forms
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import names, personal
from accounts.forms.fields import AS_TYPED
from accounts.models import FOR_GOOD, NAME_TAKEN, User
from games.moderation import rights, sanctions
from games.moderation.actions.base import Action
from games.moderation.fields import LengthField, TextField
from games.moderation.models import Report, Sanction
from games.moderation.rights import Role
from games.notices.moderator import Ruling, tell
from games.rules.contract import Refusal
from games.tables import moderating
from games.tables.moderating import ModeratorRefusalCode
from jaliz_site import wording


def rank_bar(moderator: User, player: User) -> str:
    if player.deleted_at:
        return gettext("This account has been deleted.")
    if not rights.outranks(moderator, player):
        return gettext("You cannot act on yourself or a superuser, and only a superuser can act on a moderator.")
    return ""


class PlayerAction(Action[User]):
    permission: ClassVar[str | None] = rights.SANCTION
    reason_help = _("The player reads this.")

    @classmethod
    def bar(cls, moderator: User, target: User) -> str:
        return rank_bar(moderator, target)

    def answers(self, report: Report) -> bool:
        return report.player_id == self.target.pk

    def carry_out(self) -> None:
        self.entry.player = self.target
        super().carry_out()


class Warn(PlayerAction):
    code, title = "warn", _("Warn")
    done = _("The player has been warned.")
    explanation = _("The player is told, and the warning stays on their record.")

    def perform(self, reason: str) -> None:
        sanctions.warn(self.target, self.moderator, reason)


class Mute(PlayerAction):
    code, title = "mute", _("Mute")
    done = _("The player is muted.")
    explanation = _("The player can play, but cannot chat or invite anybody.")

    length = LengthField(1, 24, 7 * 24, 30 * 24, 365 * 24, label=_("For how long"))

    def perform(self, reason: str) -> None:
        length = self.cleaned_data["length"]
        sanctions.mute(self.target, self.moderator, reason, timezone.now() + length)
        self.entry.details["seconds"] = length.total_seconds()


class Rename(PlayerAction):
    code, title = "rename", _("Rename")
    done = _("The player has a new name.")
    explanation = _("The new name is shown everywhere. The player signs in with it, or with their email address.")

    name = TextField(label=_("New name"), most=150)

    @classmethod
    def suits(cls, target: User) -> bool:
        return not target.is_guest

    def prepare(self) -> None:
        self.fields["name"].widget.attrs |= AS_TYPED

    def clean_name(self) -> str:
        name = names.checked(self.cleaned_data["name"], owner=self.target)
        if name == self.target.username or self.target.is_guest:
            raise ValidationError(gettext("That would not change the player's name."))
        return name

    def perform(self, reason: str) -> None:
        self.entry.details |= {"was": self.target.username, "name": self.cleaned_data["name"]}
        try:
            sanctions.rename(self.target, self.moderator, reason, self.cleaned_data["name"])
        except IntegrityError:
            raise ValidationError(NAME_TAKEN) from None


class Suspend(PlayerAction):
    code, title, grave = "suspend", _("Suspend"), True
    done = _("The player is suspended.")
    explanation = _("The player is signed out everywhere and cannot sign in. Bots take their seats. They can appeal.")

    length = LengthField(24, 7 * 24, 30 * 24, 365 * 24, 0, label=_("For how long"))

    @classmethod
    def bar(cls, moderator: User, target: User) -> str:
        # A superuser is exempt, or a troll could gain immunity by sitting down with a site's only moderator.
        opposes = sanctions.playing_seats(target).filter(moderating.own_table(moderator, "table"))
        if not (bar := super().bar(moderator, target)) and not moderator.is_superuser and opposes.exists():
            return gettext("This player is in a game of yours, so another moderator must decide on a suspension.")
        return bar

    def perform(self, reason: str) -> None:
        length = self.cleaned_data["length"]
        sanctions.suspend(self.target, self.moderator, reason, timezone.now() + length if length else FOR_GOOD)
        self.entry.details["seconds"] = length.total_seconds()


class Lift(PlayerAction):
    code, title = "lift", _("Lift a sanction")
    done = _("The sanction is lifted.")
    explanation = _("A suspended player gets back the seats that bots still hold, and a renamed one their name.")

    sanction = forms.TypedChoiceField(label=_("Sanction"), widget=forms.RadioSelect, coerce=int)

    @classmethod
    def suits(cls, target: User) -> bool:
        return target.sanctions.filter(lifted_at=None).exists()

    def prepare(self) -> None:
        field = self.fields["sanction"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [
            (
                each.pk,
                gettext("%(kind)s, %(when)s") % {"kind": each.get_kind_display(), "when": wording.moment(each.at)},
            )
            for each in self.target.sanctions.filter(lifted_at=None).order_by("-pk")
        ]

    def answers(self, report: Report) -> bool:
        return False

    def perform(self, reason: str) -> None:
        sanction = Sanction.objects.get(pk=self.cleaned_data["sanction"])
        if not sanctions.lift(sanction, self.moderator, reason):
            raise Refusal(ModeratorRefusalCode.ALREADY_SO)
        self.entry.details["sanction"] = sanction.kind


class Appoint(PlayerAction):
    code, title, permission = "appoint", _("Change the role"), None
    done = _("The player has the new role.")
    explanation = _("A moderator can act on tables, reports and players, but never where they have a stake.")

    role = forms.ChoiceField(label=_("Role"), choices=Role.choices, widget=forms.RadioSelect)

    @classmethod
    def bar(cls, moderator: User, target: User) -> str:
        if barred := super().bar(moderator, target):
            return barred
        return (
            ""
            if target.is_full_account or target.is_staff
            else gettext("A moderator needs an account with a password.")
        )

    def prepare(self) -> None:
        self.fields["role"].initial = rights.role_of(self.target)

    def perform(self, reason: str) -> None:
        rights.appoint(self.target, Role(self.cleaned_data["role"]))
        tell(self.target, Ruling.DISMISSED if not self.target.is_staff else Ruling.APPOINTED, reason)
        self.entry.details["role"] = self.cleaned_data["role"]


class Erase(PlayerAction):
    code, title, permission, grave = "erase", _("Delete the account"), None, True
    done = _("The account is deleted.")
    explanation = _(
        "As if the player had deleted it: bots take their seats, and their games stay whole under an anonymous name. "
        "This cannot be undone."
    )
    reason_help = _("For the audit log.")

    def perform(self, reason: str) -> None:
        """Only the audit entry is stored here: leaving every table and club is too slow for one transaction."""

    def carry_out(self) -> None:
        super().carry_out()
        personal.erase(self.target)
