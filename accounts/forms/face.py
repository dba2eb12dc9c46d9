from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.faces import COLOURS, PICTURES


class FaceForm(forms.Form):
    picture = forms.ChoiceField(choices=list(PICTURES.items()))
    colour = forms.ChoiceField(choices=list(COLOURS.items()))
    shows_presence = forms.BooleanField(
        label=_("Show my table-mates a dot while I have the table open"), required=False
    )
