"""The form field for a short typed text that others will read."""

from typing import Any

from django import forms

from accounts import text


class CleanText(forms.CharField):
    """A field for typed text, without what is invisible. With `lines` it keeps its line breaks."""

    def __init__(self, *, lines: bool = False, **kwargs: Any) -> None:
        attrs = {"dir": "auto", "autocomplete": "off"}
        super().__init__(widget=forms.Textarea(attrs | {"rows": 3}) if lines else forms.TextInput(attrs), **kwargs)
        self.lines = lines

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        return text.clean(typed, lines=self.lines) if len(typed) <= 4 * (self.max_length or 0) else typed
