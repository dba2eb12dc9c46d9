"""Resetting and changing a password. A new one is typed once: the page can show it."""

from typing import Any

from allauth.account import forms as allauth
from django.utils.translation import gettext_lazy as _

from accounts import addresses
from accounts.forms.fields import AddressField, NewPasswordField, OwnPasswordField


class ResetForm(allauth.ResetPasswordForm):
    email = AddressField()

    def clean_email(self) -> str:
        # Only the address in use: one that is awaiting confirmation may be a stranger's, by a slip of the finger.
        owner = addresses.owner(self.cleaned_data["email"])
        self.users = [owner] if owner and owner.is_active else []
        return str(self.cleaned_data["email"])


class NewPasswordForm(allauth.ResetPasswordKeyForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {"password1": NewPasswordField(_("New password"), self.user)}


class ChangePasswordForm(allauth.ChangePasswordForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields = {
            "oldpassword": OwnPasswordField(self.user, _("Current password")),
            "password1": NewPasswordField(_("New password"), self.user),
        }

    def clean_oldpassword(self) -> str:
        """The old password, not checked again: the field has done that, and hashing is slow."""
        return str(self.cleaned_data["oldpassword"])
