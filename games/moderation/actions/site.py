"""What a moderator can do to the whole site."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.moderation import rights
from games.moderation.actions.base import Action
from games.moderation.fields import LengthField, TextField
from games.moderation.models import LONGEST_REASON, Banner
from games.tables.clocks import outages

TIME_ADDED_IS_SHOWN_FOR = timedelta(days=1)


class SiteAction(Action[None]):
    permission = rights.ADDRESS_SITE
    reason_help = _("For the audit log.")


class PostBanner(SiteAction):
    code, title = "post_notice", _("Post a notice")
    done = _("The notice is on every page.")
    explanation = _("It stands above every page, as you write it, and replaces the last one.")

    text = TextField(label=_("Notice"), most=LONGEST_REASON, lines=True)
    length = LengthField(1, 6, 24, 72, 168, 720, label=_("For how long"))

    def perform(self, reason: str) -> None:
        text, length = self.cleaned_data["text"], self.cleaned_data["length"]
        Banner.objects.filter(time_added=None).delete()
        Banner.objects.create(text=text, until=timezone.now() + length)
        self.entry.details |= {"text": text, "seconds": length.total_seconds()}


class RemoveBanner(SiteAction):
    code, title = "remove_notice", _("Take the notice down")
    done = _("The notice is taken down.")
    explanation = _("No notice is shown any more.")

    @classmethod
    def suits(cls, target: None) -> bool:
        return Banner.showing().exists()

    def perform(self, reason: str) -> None:
        Banner.objects.all().delete()


class AddTime(SiteAction):
    code, title = "add_time", _("Add time to every table")
    done = _("Every table gets the extra time.")
    explanation = _("Every clock that is running now gets the time. An outage of the site is made good by itself.")
    reason_help = _("Everybody reads this, above every page, for a day.")

    length = LengthField(1, 6, 24, 72, 168, label=_("Time to add"))

    def perform(self, reason: str) -> None:
        length = self.cleaned_data["length"]
        outages.grant_time(length)
        Banner.objects.exclude(time_added=None).delete()
        Banner.objects.create(text=reason, time_added=length, until=timezone.now() + TIME_ADDED_IS_SHOWN_FOR)
        self.entry.details["seconds"] = length.total_seconds()
