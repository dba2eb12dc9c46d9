"""The form for going on holiday."""

from django import forms
from django.utils.translation import gettext_lazy

from jaliz_site.forms import NumberField


class HolidayForm(forms.Form):
    days = NumberField(label=gettext_lazy("Days away"), min_value=1)
