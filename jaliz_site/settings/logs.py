"""One line an entry, on standard error. Nothing is mailed to admins: such reports list local variables."""

from typing import Any

from jaliz_site import environment
from jaliz_site.ops.log_lines import is_worth_logging

LOG_LEVEL = environment.choice("JALIZ_LOG_LEVEL", ("debug", "info", "warning", "error"), "info").upper()

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"redacting": {"()": "jaliz_site.ops.log_lines.RedactingFormatter"}},
    "filters": {"worth_logging": {"()": "django.utils.log.CallbackFilter", "callback": is_worth_logging}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "redacting", "filters": ["worth_logging"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Libraries stay at warnings whatever the level: below that they print queries and their parameters.
        "django": {"handlers": [], "level": "WARNING"},
        # Its warnings quote the address that was asked, and a webhook's or a bot's holds a token.
        "urllib3": {"level": "CRITICAL"},
        **{app: {"level": LOG_LEVEL} for app in ("jaliz_site", "accounts", "games")},
    },
}
