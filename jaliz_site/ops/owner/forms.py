from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.utils.translation import gettext_lazy as _

from accounts import names, text
from accounts.forms.fields import AddressField, NameField, NewPasswordField
from accounts.models import User
from jaliz_site.ops import live_settings


class SiteForm(forms.Form):
    """The site's name and who may join. What the environment sets is not asked."""

    SETTINGS = {"site_name": "JALIZ_SITE_NAME", "signup": "JALIZ_SIGNUP"}

    site_name = forms.CharField(
        label=_("The site's name"), max_length=40, required=False, widget=forms.TextInput({"dir": "auto"})
    )
    signup = forms.ChoiceField(
        label=_("Who may join?"),
        widget=forms.RadioSelect,
        choices=[
            ("invitation", _("People who are invited")),
            ("open", _("Anybody")),
            ("closed", _("Nobody new")),
        ],
    )

    def __init__(self, data: Any, signup: str = "") -> None:
        super().__init__(data, initial={"site_name": settings.SITE_NAME, "signup": signup or settings.SIGNUP})
        for field, setting in self.SETTINGS.items():
            if live_settings.is_fixed(setting):
                del self.fields[field]

    def clean_site_name(self) -> str:
        return text.clean(self.cleaned_data["site_name"])[:40]

    def save(self) -> None:
        if chosen := {name: self.cleaned_data[field] for field, name in self.SETTINGS.items() if field in self.fields}:
            live_settings.store_choices(chosen)


class SetupForm(SiteForm):
    username = NameField(_("Your name"))
    password1 = NewPasswordField(_("Password"))

    field_order = ["username", "password1"]

    def clean_username(self) -> str:
        return names.checked(self.cleaned_data["username"])

    def clean_password1(self) -> str:
        validate_password(self.cleaned_data["password1"], User(username=self.cleaned_data.get("username", "")))
        return str(self.cleaned_data["password1"])


class TestMailForm(forms.Form):
    address = AddressField()
