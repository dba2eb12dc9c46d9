"""One line an entry, on standard error. Nothing is mailed to admins: such reports list local variables."""

from typing import Any

from jaliz_site import environment
from jaliz_site.ops.log_lines import is_news

LOG_LEVEL = environment.choice("JALIZ_LOG_LEVEL", ("debug", "info", "warning", "error"), "info").upper()

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "jaliz_site.ops.log_lines.DiscreetFormatter"}},
    "filters": {"news": {"()": "django.utils.log.CallbackFilter", "callback": is_news}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet", "filters": ["news"]}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Libraries stay at warnings whatever the level: below that they print queries and their parameters.
        "django": {"handlers": [], "level": "WARNING"},
        **{app: {"level": LOG_LEVEL} for app in ("jaliz_site", "accounts", "games")},
    },
}
