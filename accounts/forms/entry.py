"""Signing in and signing up."""

from typing import Any

from allauth.account import forms as allauth
from django import forms
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts import addresses, guests, names, reauthentication, sign_in_codes, signup
from accounts.forms.fields import AS_TYPED, AddressField, CodeField, NameField, NewPasswordField, PasswordField
from accounts.mail import availability
from accounts.models import User


class SignInForm(allauth.LoginForm):
    """The sign-in form: a name or email address, and either a password or a request for a one-time code."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.offers_code = sign_in_codes.can_be_sent()
        self.fields["login"] = forms.CharField(
            label=_("Name or email address"),
            max_length=addresses.LONGEST,
            widget=forms.TextInput({"autocomplete": "username", "dir": "auto"} | AS_TYPED),
        )
        self.fields["password"] = PasswordField(_("Password"), required=not self.offers_code)

    @property
    def wants_code(self) -> bool:
        return self.offers_code and ("send_code" in self.data or not self.data.get("password"))

    def clean(self) -> Any:
        return self.cleaned_data if self.wants_code else super().clean()


class SentCodeForm(forms.Form):
    code = CodeField(label=_("The code"))


class SignUpForm(allauth.SignupForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"] = NameField(_("Name"))
        self.fields["email"] = AddressField(
            help_text=_("To tell you when it is your turn. Other players never see it."),
            required=availability.is_sent(),
        )
        if not availability.is_usable():
            del self.fields["email"]
        self.fields["password1"] = NewPasswordField(_("Password"))

    def validate_unique_email(self, value: str) -> str:
        """Accept any address: a refusal would tell a stranger that it has an account."""
        return value

    def save(self, request: HttpRequest) -> User:
        """Store the account, with its address pending."""
        user = guests.row_to_fill(request, self.cleaned_data["username"])
        user.set_password(self.cleaned_data["password1"])
        with transaction.atomic():
            user.save()
            signup.use_invitation(request)
        reauthentication.note_password(request, user)
        if address := self.cleaned_data.get("email"):
            addresses.change(request, user, address)
        return user


class NameOnlyForm(forms.Form):
    """All that an invitation link asks of a newcomer."""

    name = NameField(_("Your name"))

    def clean_name(self) -> str:
        return names.checked(self.cleaned_data["name"])
