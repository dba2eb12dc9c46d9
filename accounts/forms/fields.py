"""The fields that several account forms share."""

from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts import addresses, limits
from accounts.models import User

LONGEST_PASSWORD = 256
AS_TYPED = {"autocapitalize": "none", "autocorrect": "off", "spellcheck": "false"}


class AddressField(forms.EmailField):
    def __init__(self, label: Any = None, **kwargs: Any) -> None:
        widget = forms.EmailInput({"autocomplete": "email", "dir": "ltr"})
        super().__init__(label=label or _("Email address"), max_length=254, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        return addresses.tidied(super().to_python(value) or "")


class PasswordField(forms.CharField):
    def __init__(self, label: Any, autocomplete: str = "current-password", **kwargs: Any) -> None:
        widget = forms.PasswordInput({"autocomplete": autocomplete, "dir": "ltr"} | AS_TYPED)
        super().__init__(label=label, max_length=LONGEST_PASSWORD, strip=False, widget=widget, **kwargs)


class NewPasswordField(PasswordField):
    def __init__(self, label: Any, owner: User | None = None) -> None:
        super().__init__(label, "new-password", help_text=_("At least 8 characters, and hard to guess."))
        if owner:
            self.validators.append(lambda password: validate_password(password, owner))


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
