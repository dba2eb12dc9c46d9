"""What the operator has said about the site: its name, and its privacy statement."""

from django.conf import settings
from django.utils.translation import get_language, gettext


def site_name() -> str:
    """The operator's name for the site, or else "Jaliz" in the reader's language."""
    return str(settings.SITE_NAME or gettext("Jaliz"))


def privacy_statement() -> str:
    """The operator's text: `privacy.fa.txt` for a reader of Persian, if it lies beside `privacy.txt`."""
    if (file := settings.PRIVACY_FILE) is None:
        return ""
    translated = file.with_stem(f"{file.stem}.{(get_language() or '').partition('-')[0]}")
    return str((translated if translated.is_file() else file).read_text("utf-8-sig", errors="replace"))
