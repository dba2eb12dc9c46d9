"""How every form on the site is drawn, and the field for whole numbers."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.renderers import TemplatesSetting
from django.utils.translation import gettext

from jaliz_site.integers import LONGEST_TYPED, MOST_DIGITS, without_marks
from jaliz_site.wording import latin_digits, number


class Renderer(TemplatesSetting):
    form_template_name = "site/form.html"
    field_template_name = "site/field.html"


class NumberInput(forms.TextInput):
    """A text box with a number pad: browsers drop Persian digits typed into `type="number"`."""

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__({"inputmode": "numeric", "autocomplete": "off", "class": "number", **(attrs or {})})

    def format_value(self, value: Any) -> str | None:
        return number(value) if isinstance(value, int) and value >= 0 else super().format_value(value)


class NumberField(forms.IntegerField):
    """A whole number typed in Latin, Persian or Arabic-Indic digits."""

    widget = NumberInput

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = latin_digits(without_marks(value)) if len(value) <= LONGEST_TYPED else value
            if len(value) > MOST_DIGITS:
                raise ValidationError(gettext("That number is too long."), code="invalid")
        return super().to_python(value)

    def validate(self, value: int | None) -> None:
        # Django's own messages for the limits would show them in Latin digits.
        super().validate(value)
        if value is None:
            return
        if isinstance(self.min_value, int) and value < self.min_value:
            message = gettext("Enter %(least)s or more.") % {"least": number(self.min_value)}
            raise ValidationError(message, code="min_value")
        if isinstance(self.max_value, int) and value > self.max_value:
            message = gettext("Enter %(most)s or less.") % {"most": number(self.max_value)}
            raise ValidationError(message, code="max_value")


class NumberChoiceField(forms.TypedChoiceField):
    """One of a few whole numbers, sent in any of the three kinds of digit."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(coerce=int, empty_value=None, **kwargs)

    def to_python(self, value: Any) -> Any:
        return latin_digits(super().to_python(value) or "").strip()
