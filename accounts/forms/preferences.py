"""The forms of the settings pages."""

from collections.abc import Callable
from itertools import count
from typing import Any

from django import forms
from django.conf import settings
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from accounts import zones
from accounts.models import User
from jaliz_site.catalogues import FEMININE, WITH_FEMININE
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


def _hour_label(hour: int) -> str:
    return f"{number(hour)}:{number(0) * 2}"


def _hour_field(label: Any, first: int) -> forms.TypedChoiceField:
    """A choice of hour that may be left empty, listed from the likeliest part of the day."""

    def choices() -> list[tuple[Any, str]]:
        return [("", "—"), *((hour % 24, _hour_label(hour % 24)) for hour in range(first, first + 24))]

    return forms.TypedChoiceField(label=label, choices=choices, coerce=int, empty_value=None, required=False)


def hours_between(start: int, end: int) -> list[int]:
    return sorted((start + offset) % 24 for offset in range((end - start) % 24))


def longest_stretch(hours: list[int]) -> tuple[int | None, int | None]:
    """The start and end of the longest unbroken run of these hours, which may cross midnight."""
    starts = [hour for hour in hours if (hour - 1) % 24 not in hours]
    runs = [(next(n for n in count(1) if (start + n) % 24 not in hours), start) for start in starts]
    if not runs:
        return None, None
    length, start = max(runs)
    return start, (start + length) % 24


class PreferencesForm(forms.Form):
    """The few settings that everybody wants."""

    language = forms.ChoiceField(
        label=_("Language"),
        choices=[*settings.LANGUAGES, ("ar" + FEMININE, "العربية (بصيغة المؤنث)")],
        # Each language is named in itself, so a screen reader must be told which voice to use.
        widget=SelectWithOptionAttribute("lang", lambda code: code.removesuffix(FEMININE)),
    )
    time_zone = forms.ChoiceField(
        label=_("Time zone"),
        choices=_zone_choices,
        # A browser may know its zone by another name than the listed one.
        widget=SelectWithOptionAttribute("data-names", lambda zone: " ".join(zones.names_of(zone))),
    )
    sleep_from = _hour_field(_("I sleep from"), first=20)
    sleep_to = _hour_field(pgettext_lazy("I sleep from 23:00 to 7:00", "to"), first=4)

    def __init__(self, user: User, posted: QueryDict | None) -> None:
        self.user, self.night = user, longest_stretch(user.quiet_hours)
        initial = {"language": user.translation_code, "time_zone": user.zone.key}
        super().__init__(posted, initial=initial | dict(zip(("sleep_from", "sleep_to"), self.night, strict=True)))
        self.fields["time_zone"].widget.choices = _zone_choices(zones.distinct(user.zone.key))

    @property
    def has_other_quiet_hours(self) -> bool:
        """Whether the player has quiet hours besides their night, such as a nap."""
        start, end = self.night
        return start is not None and end is not None and hours_between(start, end) != sorted(self.user.quiet_hours)

    def clean(self) -> None:
        start, end = self.cleaned_data.get("sleep_from"), self.cleaned_data.get("sleep_to")
        if (start, end) == self.night:
            self.quiet_hours = self.user.quiet_hours
        elif start is None or end is None:
            self.quiet_hours = []
            if (start, end) != (None, None) and not self.user.quiet_hours:
                self.add_error("sleep_to", _("Choose both hours, or neither."))
        else:
            self.quiet_hours = hours_between(start, end)
            if len(self.quiet_hours) > MOST_QUIET_HOURS:
                self.add_error("sleep_to", _("You can have at most ten quiet hours a day."))

    def save(self) -> None:
        user, code = self.user, self.cleaned_data["language"]
        user.language = code.removesuffix(FEMININE)
        if user.language in WITH_FEMININE:
            user.feminine = code != user.language
        user.time_zone, user.quiet_hours = self.cleaned_data["time_zone"], self.quiet_hours
        user.save(update_fields=["language", "feminine", "time_zone", "quiet_hours"])


class QuietHoursForm(forms.Form):
    """Quiet hours one by one, for a day that is not one night's sleep."""

    quiet_hours = HoursField()

    def hours(self) -> list[tuple[int, str, bool]]:
        """Each hour of the day, how a clock shows it, and whether it is ticked."""
        quiet = {str(hour) for hour in self["quiet_hours"].value() or []}
        return [(hour, _hour_label(hour), str(hour) in quiet) for hour in range(24)]
