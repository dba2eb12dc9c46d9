"""The forms of two-step sign-in, of sign-in links, and of a newcomer's first password."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import two_step
from accounts.forms.account import OwnerForm
from accounts.forms.fields import AsksForCode, CodeField, NewPasswordField
from accounts.models import User


class CodeForm(AsksForCode):
    """Asks for a code, if the player has two-step sign-in."""

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        self.ask_for_code()


class NewPasswordForm(CodeForm):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        self.fields = {"password1": NewPasswordField(_("New password"), user), **self.fields}


class PasswordAndCodeForm(OwnerForm, AsksForCode):
    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        self.ask_for_code()


class TurnOnForm(OwnerForm):
    """Asks for a first code, which shows that the app has the secret."""

    code = CodeField()

    def __init__(self, user: User, secret: str, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        self.secret = secret

    def clean_code(self) -> str:
        if not two_step.fits(self.secret, self.cleaned_data["code"]):
            raise forms.ValidationError(_("That code is wrong. Check that your phone’s clock is right, and try again."))
        return str(self.cleaned_data["code"])
