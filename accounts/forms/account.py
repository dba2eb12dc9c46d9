"""Changing the address, and leaving."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.forms.fields import AddressField, OwnPasswordField
from accounts.models import User


class OwnerForm(forms.Form):
    """Asks for the player's password, if they have one."""

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.has_usable_password():
            self.fields["password"] = OwnPasswordField(user, _("Your password"))


class ChangeAddressForm(OwnerForm):
    email = AddressField(_("New email address"))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(user, *args, **kwargs)
        if not user.email:
            self.fields["email"] = AddressField(
                help_text=_("To tell you when it is your turn. Other players never see it.")
            )

    def clean_email(self) -> str:
        address: str = self.cleaned_data["email"]
        if address == self.user.email:
            raise forms.ValidationError(_("That is your address already."))
        return address
