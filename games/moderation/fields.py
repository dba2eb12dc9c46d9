"""The form fields that players and moderators share."""

from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext, ngettext

from accounts import names, text
from accounts.forms.fields import AS_TYPED
from accounts.models import User
from jaliz_site import wording


class TextField(forms.CharField):
    """A field for typed text, cleaned of all that is invisible. With `lines` it keeps its line breaks."""

    def __init__(self, *, most: int, lines: bool = False, **kwargs: Any) -> None:
        attrs = {"dir": "auto", "maxlength": most, "autocomplete": "off"}
        super().__init__(widget=forms.Textarea(attrs | {"rows": 4}) if lines else forms.TextInput(attrs), **kwargs)
        self.most, self.lines = most, lines

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        cleaned = text.clean(typed[: 4 * self.most], lines=self.lines)
        if len(cleaned) > self.most or len(typed) > 4 * self.most:
            message = ngettext("Use at most %(most)s character.", "Use at most %(most)s characters.", self.most)
            raise ValidationError(message % {"most": wording.number(self.most)})
        return cleaned


class PlayerField(TextField):
    """A field that finds a player by their name, however it is typed."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(most=150, **kwargs)
        self.widget.attrs |= AS_TYPED

    def clean(self, value: Any) -> User:
        player = names.find(super().clean(value))
        if player is None:
            raise ValidationError(gettext("No player has that name."))
        return player


class LengthField(forms.TypedChoiceField):
    """A choice among a few lengths of time, given in hours."""

    def __init__(self, *hours: int, **kwargs: Any) -> None:
        super().__init__(
            choices=lambda: [(each, _length(each)) for each in hours],
            coerce=lambda chosen: timedelta(hours=int(chosen)),
            widget=forms.RadioSelect,
            initial=24,
            **kwargs,
        )


def _length(hours: int) -> str:
    """A length of time in words. Zero means for good."""
    return wording.span(timedelta(hours=hours)) if hours else gettext("For good")
