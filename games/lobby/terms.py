"""A table's terms: what its host settles, whatever the game.

A new term is a column of `Table`, a field of `TableTerms` and of `TermsForm`, and a phrase in `games.tables.terms`. The
page, the waiting room, the API and seasons all take their fields from this form.
"""

from copy import deepcopy
from dataclasses import dataclass, fields
from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.forms.text import CleanText
from games.models import Watchers
from jaliz_site.forms import NumberChoiceField
from jaliz_site.wording import percent, span

PACE_HOURS = (1, 4, 12, 24, 48, 72, 168)
WINDOW_MINUTES = (15, 30, 60, 180, 360, 720, 1440)
RELIABILITIES = (70, 85, 95)
LONGEST_TITLE = 60
CHANGEABLE = ("watchers", "full_accounts_only", "bot_accounts_welcome")
"""The terms that the host may still change in the waiting room."""


@dataclass(frozen=True)
class TableTerms:
    """Each is the column of `Table` with that name."""

    title: str = ""
    public: bool = False
    pace_hours: int | None = None
    window_minutes: int = 360
    moves_on_request: bool = False
    min_reliability: int = 0
    rated: bool = False
    club_id: int | None = None
    members_only: bool = False
    watchers: str = ""
    full_accounts_only: bool = False
    bot_accounts_welcome: bool = False

    @classmethod
    def chosen(cls, **values: Any) -> "TableTerms":
        """From a form's cleaned data. A term left empty has its default, and the window for offers suits the pace."""
        terms = {term.name: values[term.name] for term in fields(cls) if values.get(term.name)}
        pace = terms.get("pace_hours")
        return cls(**{"window_minutes": min(720, pace * 60 // 4) if pace else 720, **terms})


def pace_choices() -> list[tuple[Any, str]]:
    return [(hours, span(timedelta(hours=hours))) for hours in PACE_HOURS]


class TermsForm(forms.Form):
    title = CleanText(label=_("A name for the table (optional)"), max_length=LONGEST_TITLE, required=False)
    pace_hours = NumberChoiceField(
        label=_("Time for each decision"),
        choices=lambda: [*pace_choices(), ("", gettext("No clock"))],
        initial=48,
        required=False,
    )
    window_minutes = NumberChoiceField(
        label=_("Time to answer an offer"),
        help_text=_("Silence is a pass, with no penalty."),
        choices=lambda: [("", gettext("To suit the pace")), *((n, span(timedelta(minutes=n))) for n in WINDOW_MINUTES)],
        required=False,
    )
    moves_on_request = forms.BooleanField(
        label=_("When time runs out, wait until a player asks for the move to be made"), required=False
    )
    rated = forms.BooleanField(
        label=_("Rated game"),
        help_text=_("It counts for ratings. It has the standard rules and no hints, and takes full accounts only."),
        required=False,
    )
    min_reliability = NumberChoiceField(
        label=_("Minimum reliability"),
        help_text=_("How often a player has moved in time. Newcomers with no record may always join."),
        choices=lambda: [(0, gettext("No minimum")), *((n, percent(n / 100)) for n in RELIABILITIES)],
        initial=0,
        required=False,
    )
    watchers = forms.ChoiceField(
        label=_("Who may watch"), choices=[("", _("The same people who may play")), *Watchers.choices], required=False
    )
    full_accounts_only = forms.BooleanField(
        label=_("Full accounts only"),
        help_text=_("Otherwise a name is enough to sit down, and somebody you have blocked could use a new one."),
        required=False,
    )
    bot_accounts_welcome = forms.BooleanField(
        label=_("Players’ own bots may sit"),
        help_text=_("These are programs that players have written. Each is marked as a bot."),
        required=False,
    )


def term_field(name: str, **changes: Any) -> forms.Field:
    """A copy of one term's field, for a form that has only some of them."""
    field = deepcopy(TermsForm.base_fields[name])
    for attribute, value in changes.items():
        setattr(field, attribute, value)
    return field


RoomTermsForm: type[forms.Form] = type("RoomTermsForm", (forms.Form,), {name: term_field(name) for name in CHANGEABLE})
