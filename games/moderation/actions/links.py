"""Sign-up links, for a site whose sign-up is by invitation."""

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.models import SignupLink
from games.moderation.actions.base import Action
from games.moderation.fields import LengthField, TextField
from jaliz_site.forms import NumberField


class MakeLink(Action[None]):
    code, title, permission = "make_link", _("Make a sign-up link"), None
    done = _("The sign-up link is ready.")
    explanation = _("Whoever follows it can sign up while sign-up is by invitation.")
    reason_help = _("For the audit log.")
    next_page = "admin:accounts_signuplink_changelist"

    text = TextField(label=_("Whom it is for"), most=200)
    uses = NumberField(label=_("How many people can use it"), min_value=1, max_value=1000, initial=1)
    length = LengthField(24, 7 * 24, 30 * 24, 365 * 24, label=_("For how long"))

    @classmethod
    def suits(cls, target: None) -> bool:
        return bool(settings.SIGNUP == "invitation")

    def perform(self, reason: str) -> None:
        text, uses, length = (self.cleaned_data[name] for name in ("text", "uses", "length"))
        SignupLink.objects.create(note=text, uses_left=uses, expires_at=timezone.now() + length)
        self.entry.details |= {"text": text, "seconds": length.total_seconds()}


class WithdrawLink(Action[SignupLink]):
    code, title, permission = "withdraw_link", _("Withdraw the link"), None
    done = _("The link no longer works.")
    explanation = _("Nobody else can sign up with it.")
    reason_help = _("For the audit log.")

    @classmethod
    def suits(cls, target: SignupLink) -> bool:
        return target.is_usable

    def perform(self, reason: str) -> None:
        SignupLink.objects.filter(pk=self.target.pk).update(uses_left=0)
        self.entry.details["text"] = self.target.note
