"""The fields that several account forms share."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts import addresses, limits, two_step
from accounts.models import User
from jaliz_site.wording import latin_digits

LONGEST_PASSWORD = 256
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class NameField(forms.CharField):
    def __init__(self, label: Any) -> None:
        widget = forms.TextInput({"autocomplete": "username", "dir": "auto"} | AS_TYPED)
        super().__init__(label=label, help_text=_("What other players will call you, in any alphabet."), widget=widget)


class AddressField(forms.EmailField):
    def __init__(self, label: Any = None, **kwargs: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email", "dir": "ltr"})
        super().__init__(label=label or _("Email address"), max_length=addresses.LONGEST, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return addresses.tidied(typed) if len(typed) <= 2 * addresses.LONGEST else typed


class PasswordField(forms.CharField):
    def __init__(self, label: Any, autocomplete: str = "current-password", **kwargs: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete, "dir": "ltr"} | AS_TYPED)
        super().__init__(label=label, max_length=LONGEST_PASSWORD, strip=False, widget=widget, **kwargs)


class NewPasswordField(PasswordField):
    def __init__(self, label: Any, owner: User | None = None) -> None:
        super().__init__(label, "new-password", help_text=_("At least 8 characters, and hard to guess."))
        self.owner = owner

    def clean(self, value: Any) -> str:
        password: str = super().clean(value)
        if self.owner:
            validate_password(password, self.owner)
        return password


class OwnPasswordField(PasswordField):
    """A field for the player's present password. Wrong guesses count as failed sign-ins."""

    def __init__(self, owner: User, label: Any) -> None:
        super().__init__(label)
        self.owner = owner

    def clean(self, value: Any) -> str:
        password: str = super().clean(value)
        try:
            limits.spend("password", self.owner)
        except limits.LimitReached as reached:
            raise forms.ValidationError(reached.message) from None
        if not self.owner.check_password(password):
            raise forms.ValidationError(_("That is not your password."))
        limits.refund("password", self.owner)
        return password


class CodeField(forms.CharField):
    """A field for a one-time code, in any digits and with any spaces."""

    def __init__(self, help_text: Any = "", label: Any = None) -> None:
        widget = forms.TextInput({"autocomplete": "one-time-code", "inputmode": "numeric", "dir": "ltr"} | AS_TYPED)
        label = label or _("Code from your authenticator app")
        super().__init__(label=label, help_text=help_text, max_length=40, widget=widget)

    def clean(self, value: Any) -> str:
        return "".join(char for char in latin_digits(super().clean(value)) if char in "0123456789")


class AsksForCode(forms.Form):
    """The base of a form that needs a code from a player who has two-step sign-in."""

    user: User

    def ask_for_code(self) -> None:
        if two_step.is_on(self.user):
            self.fields["code"] = CodeField(_("Or one of your recovery codes."))

    def clean(self) -> None:
        # A code works once, so it is not spent on a form that has another fault.
        if "code" not in self.fields or self.errors:
            return
        try:
            if not two_step.accept(self.user, self.cleaned_data["code"]):
                self.add_error("code", _("That code is wrong, or has been used. Try the next one that the app shows."))
        except limits.LimitReached as reached:
            self.add_error("code", reached.message)
