from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts import names, spelling
from accounts.forms.fields import NameField
from accounts.models import User


class RenameForm(forms.Form):
    name = NameField(_("New name"))

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_name(self) -> str:
        if self.user.is_muted:
            raise forms.ValidationError(_("A moderator has muted you for now."))
        name = names.checked(self.cleaned_data["name"], owner=self.user)
        if name == self.user.username:
            raise forms.ValidationError(_("That is your name already."))
        taken_away = self.user.sanctions.filter(lifted_at=None).exclude(old_name="").values_list("old_name", flat=True)
        if spelling.look_alike_key(name) in map(spelling.look_alike_key, taken_away):
            raise forms.ValidationError(_("A moderator has taken that name away. Please choose another."))
        return name
