"""The settings page."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from accounts import zones
from accounts.models import User
from jaliz_site.wording import latin_digits, number

MOST_QUIET_HOURS = 10


class HoursField(forms.TypedMultipleChoiceField):
    def __init__(self) -> None:
        super().__init__(choices=[(hour, hour) for hour in range(24)], coerce=int, required=False)

    def to_python(self, value: Any) -> list[str]:
        return sorted({latin_digits(hour).strip() for hour in super().to_python(value) or []})

    def validate(self, value: Any) -> None:
        super().validate(value)
        if len(value) > MOST_QUIET_HOURS:
            raise forms.ValidationError(_("You can have at most ten quiet hours a day."))


class SelectWithOptionAttribute(forms.Select):
    """A list whose options each carry one more attribute, worked out from the option's value."""

    def __init__(self, attribute: str, value_of: Callable[[str], str]) -> None:
        super().__init__()
        self.attribute, self.value_of = attribute, value_of

    def create_option(self, *args: Any, **kwargs: Any) -> dict[str, Any]:
        option = super().create_option(*args, **kwargs)
        option["attrs"][self.attribute] = self.value_of(option["value"])
        return option


def _zone_choices(among: list[str] | None = None) -> list[tuple[str, str]]:
    """The time zones sorted by city, so that typing a city's first letters finds it in the list."""
    return sorted(((zone, zones.label(zone)) for zone in among or zones.offered()), key=lambda choice: choice[1])


class PreferencesForm(forms.Form):
    language = forms.ChoiceField(
        label=_("Language"),
        choices=settings.LANGUAGES,
        # Each language is named in itself, so a screen reader must be told which voice to use.
        widget=SelectWithOptionAttribute("lang", str),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Deadlines and quiet hours follow it."),
        choices=_zone_choices,
        # A browser may know its zone by another name than the listed one.
        widget=SelectWithOptionAttribute("data-names", lambda zone: " ".join(zones.names_of(zone))),
    )
    feminine = forms.BooleanField(label=_("In Arabic, address me as a woman"), required=False)
    keys_enabled = forms.BooleanField(label=_("Play with single-key shortcuts"), required=False)
    quiet_hours = HoursField()

    def __init__(self, user: User, posted: QueryDict | None) -> None:
        initial = {
            "language": user.reads,
            "feminine": user.feminine,
            "time_zone": user.zone.key,
            "keys_enabled": user.keys_enabled,
            "quiet_hours": user.quiet_hours,
        }
        super().__init__(posted, initial=initial)
        self.user = user
        self.fields["time_zone"].widget.choices = _zone_choices(zones.distinct(user.zone.key))

    def hours(self) -> list[tuple[int, str, bool]]:
        """Each hour of the day, how a clock shows it, and whether it is ticked."""
        quiet = {str(hour) for hour in self["quiet_hours"].value() or []}
        return [(hour, f"{number(hour)}:{number(0) * 2}", str(hour) in quiet) for hour in range(24)]

    def save(self) -> None:
        chosen = self.cleaned_data
        changes = {name: chosen[name] for name in ("language", "feminine", "time_zone", "keys_enabled")}
        changes["quiet_hours"] = sorted(chosen["quiet_hours"])
        User.objects.filter(pk=self.user.pk).update(**changes)
