"""A Bale bot. Bale has Telegram's API at another address, but reads every text as Markdown."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from games.notices.channels.contract import ChannelMessage
from games.notices.channels.telegram import Telegram

# Bale documents no escape, so each mark gives way to a character that looks like it.
_LOOKALIKES = str.maketrans("*_[]`", "∗＿［］ˋ")


class Bale(Telegram):
    key = "bale"
    name = _("Bale")
    can_be_silent = False
    links_at = "https://ble.ir"

    def start_link(self, bot_name: str, token: str, *, for_group: bool) -> str:
        """No link is known to add a bot to a Bale group, so there the command is sent by hand."""
        return "" if for_group else super().start_link(bot_name, token, for_group=False)

    def escaped(self, text: str) -> str:
        return super().escaped(text).translate(_LOOKALIKES)

    def options(self, message: ChannelMessage) -> dict[str, Any]:
        return {}
