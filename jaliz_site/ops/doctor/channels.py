"""Checks each channel that is set up: a bot's token, the push keys, and what is waiting or failing."""

from collections.abc import Iterator

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Channel
from games.notices import channel_health, channels, polling
from games.notices.channels import push, telegram
from games.notices.channels.contract import Service, TryLater
from jaliz_site.ops.doctor.finding import Finding
from jaliz_site.wording import number

_START_A_WORKER = gettext_lazy("Start `jaliz worker`, with the same settings as here.")


def check() -> Iterator[Finding]:
    report = channel_health.report()
    if report["seconds_late"] >= channel_health.LATE_SECONDS:
        yield Finding(
            "channels", f"A notice has waited {report['seconds_late']} s for the sender.", str(_START_A_WORKER)
        )
    for service in channels.offered():
        yield check_setup(service) or check_traffic(service)


def check_setup(service: Service) -> Finding | None:
    """A fault on the site's side, if there is one. For a chat bot, this asks its service."""
    if isinstance(service, telegram.Telegram):
        try:
            polling.bot_name(service)
        except TryLater as trouble:
            return Finding(service.key, str(trouble), _remedy(service, str(trouble)))
    if isinstance(service, push.Push) and not push.public_key():
        return Finding(service.key, _("The site has no push keys."), _("Run `jaliz migrate`."))
    return None


def check_traffic(service: Service) -> Finding:
    if service.key not in settings.CHANNELS:
        return Finding(service.key, _("Players cannot be told this way."), to_turn_on=_how_to_turn_on(service))
    part = channel_health.report()[service.key]
    live = Channel.objects.filter(service=service.key, off_reason="")
    seen = _("Linked: %(linked)s. Waiting: %(waiting)s. Failing: %(failing)s.") % {
        "linked": number(live.count()),
        "waiting": number(part["backlog"]),
        "failing": number(part["failing"]),
    }
    failures = live.exclude(last_error="").order_by("-failing_since").values_list("last_error", flat=True)
    if error := part.get("problem", "") or failures.first():
        seen += f" {error.rstrip('.')}."
    if part["ok"]:
        return Finding(service.key, seen)
    if "problem" not in part or "No worker" in part["problem"]:
        return Finding(service.key, seen, str(_START_A_WORKER))
    return Finding(service.key, seen, _remedy(service, f"{part['problem']} {failures.first()}"))


def _how_to_turn_on(service: Service) -> str:
    if service.key in settings.CHAT_BOTS:
        sentence = _("Make a bot with BotFather, and put its token in %(setting)s.")
        return sentence % {"setting": f"JALIZ_{service.key.upper()}_TOKEN"}
    return _("It needs HTTPS, and must not be listed in JALIZ_CHANNELS_OFF.")


def _remedy(service: Service, problem: str) -> str:
    name = service.key.upper()
    if telegram.WRONG_TOKEN in problem:
        return _("Put the token that BotFather gave you in %(setting)s.") % {"setting": f"JALIZ_{name}_TOKEN"}
    if telegram.POLLED_ELSEWHERE in problem:
        return _("Give this site a bot of its own, or call the bot's deleteWebhook and stop the other program.")
    if push.WRONG_KEY in problem:
        return _("Set JALIZ_CONTACT to a real address, and set this machine's clock by NTP.")
    if service.key in settings.CHAT_BOTS:
        sentence = _("See that this machine can reach the service, or set %(setting)s or HTTPS_PROXY.")
        return sentence % {"setting": f"JALIZ_{name}_API"}
    return _("See that this machine can look up names and make HTTPS connections.")
