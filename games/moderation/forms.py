"""What players write to the moderators."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.moderation.fields import TextField
from games.moderation.models import LONGEST_STATEMENT, Report


class ReportForm(forms.Form):
    ground = forms.ChoiceField(label=_("What is wrong?"), choices=Report.Ground.choices, widget=forms.RadioSelect)
    text = TextField(
        label=_("What should the moderators know?"),
        help_text=_("Only moderators read this. Nobody else is told who made a report."),
        most=LONGEST_STATEMENT,
        lines=True,
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        said = self.cleaned_data
        if said.get("ground") == Report.Ground.OTHER and said.get("text") == "":
            self.add_error("text", _("Say in a few words what is wrong."))
        return said


class AppealForm(forms.Form):
    text = TextField(label=_("Why should this be changed?"), most=LONGEST_STATEMENT, lines=True)
