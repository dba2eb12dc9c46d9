"""SMTP when EMAIL_URL is set; otherwise mail is kept in the data folder and printed."""

from email.utils import quote
from urllib.parse import unquote, urlsplit

from jaliz_site import environment

from .base import DATA_DIR, SITE_NAME, SITE_URL

_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465, "smtps": 465}
_url = environment.url("EMAIL_URL", tuple(_PORTS), "smtp+tls://user:password@host:587, smtp+ssl://… or smtp://…")
_host = urlsplit(SITE_URL).hostname or ""

MAIL_IS_LOCAL = _url is None
_address = f"jaliz@{_host if _host[-1].isalpha() and ':' not in _host else 'localhost'}"
EMAIL_FROM = environment.sender(f'"{quote(SITE_NAME)}" <{_address}>' if SITE_NAME else f"Jaliz <{_address}>")
DEFAULT_FROM_EMAIL = SERVER_EMAIL = EMAIL_FROM
EMAIL_FILE_PATH = DATA_DIR / "mail"
EMAIL_TIMEOUT = 15

if _url is None:
    EMAIL_BACKEND = "jaliz_site.ops.local_mail.LocalMailBackend"
else:
    EMAIL_BACKEND = "accounts.mail.backend.SmtpBackend"
    EMAIL_HOST = _url.hostname
    EMAIL_PORT = _url.port or _PORTS[_url.scheme]
    EMAIL_HOST_USER = unquote(_url.username or "")
    EMAIL_HOST_PASSWORD = unquote(_url.password or "")
    # People write smtps for both kinds of encryption; the port tells which they mean.
    EMAIL_USE_TLS = _url.scheme == "smtp+tls" or (_url.scheme == "smtps" and EMAIL_PORT == 587)
    EMAIL_USE_SSL = _url.scheme != "smtp" and not EMAIL_USE_TLS
