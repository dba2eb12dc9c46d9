"""The form that asks to be found a game."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.boards import boards
from games.lobby.terms import pace_choices, term_field
from jaliz_site.forms import NumberChoiceField
from jaliz_site.wording import span

WAITS_FOR_BOTS = (1, 5, 15, 60, 360, 1440)
"""Minutes."""


class GameSearchForm(forms.Form):
    game = forms.ChoiceField(
        label=_("Game"),
        choices=lambda: [(key, board.name) for key, board in boards().items()],
        widget=forms.RadioSelect,
    )
    pace_hours = term_field("pace_hours", choices=pace_choices, initial=24, required=True)
    bots_after = NumberChoiceField(
        label=_("If too few come, offer me bots"),
        choices=lambda: [
            *((n, gettext("After %(time)s") % {"time": span(timedelta(minutes=n))}) for n in WAITS_FOR_BOTS),
            ("", gettext("Never")),
        ],
        initial=15,
        required=False,
    )
    min_reliability = term_field("min_reliability")
    rated = forms.BooleanField(
        label=_("Rated game"),
        help_text=_("The game is rated if everybody at the table asks for that."),
        initial=True,
        required=False,
    )

    def __init__(self, user: User, sent: QueryDict | None = None, **kwargs: Any) -> None:
        super().__init__(sent, **kwargs)
        if not user.is_full_account:
            del self.fields["rated"]

    def terms(self) -> dict[str, Any]:
        """The arguments of `finding.ask`."""
        chosen = self.cleaned_data
        return {
            "game": chosen["game"],
            "pace_hours": chosen["pace_hours"],
            "size": boards()[chosen["game"]].usual_seats,
            "rated": chosen.get("rated", False),
            "min_reliability": chosen["min_reliability"] or 0,
            "bots_after": timedelta(minutes=chosen["bots_after"]) if chosen["bots_after"] else None,
        }
