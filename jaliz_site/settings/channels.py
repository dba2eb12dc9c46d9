"""The ways besides mail in which notices leave: which are set up, and which private hosts a player may name."""

import re
from urllib.parse import SplitResult, urlsplit

from jaliz_site import environment

from .base import SITE_URL

_TELEGRAM, _BALE = "https://api.telegram.org", "https://tapi.bale.ai"
_NEED_NO_SETUP = ("push", "discord", "slack", "ntfy")


def _bot(name: str, token: str, given: SplitResult | None, usual_address: str) -> dict[str, str]:
    if token and not re.fullmatch(r"[0-9]+:[A-Za-z0-9_-]+", token):
        raise environment.BadSetting(f"JALIZ_{name}_TOKEN", "must be a bot's token, which looks like 123456:AbCdEf.")
    return {"token": token, "address": given.geturl().rstrip("/") if given else usual_address}


def _switched_off() -> list[str]:
    names = [name.lower() for name in environment.words("JALIZ_CHANNELS_OFF")]
    if unknown := [name for name in names if name not in _NEED_NO_SETUP]:
        raise environment.BadSetting(
            "JALIZ_CHANNELS_OFF", f"must list some of {', '.join(_NEED_NO_SETUP)}, not {unknown[0][:40]!r}."
        )
    # Browsers offer push only to a page that came over HTTPS, or from their own machine.
    is_secure = SITE_URL.startswith("https:") or urlsplit(SITE_URL).hostname in ("localhost", "127.0.0.1", "::1")
    return names if is_secure else [*names, "push"]


def _allowed_hosts() -> list[str]:
    hosts = [host.lower() for host in environment.words("JALIZ_WEBHOOK_HOSTS")]
    if not all(re.fullmatch(r"([a-z0-9_.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", host) for host in hosts):
        raise environment.BadSetting("JALIZ_WEBHOOK_HOSTS", "must list hosts, such as ntfy.lan or 10.0.0.5:8080.")
    return hosts


_telegram = environment.url("JALIZ_TELEGRAM_API", ("http", "https"), _TELEGRAM)
_bale = environment.url("JALIZ_BALE_API", ("http", "https"), _BALE)
CHAT_BOTS = {
    "telegram": _bot("TELEGRAM", environment.text("JALIZ_TELEGRAM_TOKEN"), _telegram, _TELEGRAM),
    "bale": _bot("BALE", environment.text("JALIZ_BALE_TOKEN"), _bale, _BALE),
}
CHANNELS = [name for name in _NEED_NO_SETUP if name not in _switched_off()]
CHANNELS += [name for name, bot in CHAT_BOTS.items() if bot["token"]]
WEBHOOK_HOSTS = _allowed_hosts()
