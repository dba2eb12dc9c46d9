"""Hosts, HTTPS, the content security policy and the size of a request. All follow from SITE_URL."""

from urllib.parse import urlsplit

from jaliz_site import environment

from .base import SITE_URL

_https = SITE_URL.startswith("https:")

NAMED_HOSTS = [
    environment.bracketed(urlsplit(SITE_URL).hostname or ""),
    *("localhost", "127.0.0.1", "[::1]"),
    *environment.words("JALIZ_EXTRA_HOSTS"),
]
# ALLOWED_HOSTS cannot say "any private address", so on a home network the request guard checks the host instead.
ANSWERS_LOCAL_NETWORK = environment.flag("JALIZ_LOCAL_NETWORK")
ALLOWED_HOSTS = ["*"] if ANSWERS_LOCAL_NETWORK else NAMED_HOSTS
CSRF_TRUSTED_ORIGINS = [SITE_URL]

# The site speaks plain HTTP, so an https address means that a proxy stands in front of it.
PROXY_COUNT = environment.number("JALIZ_PROXY_COUNT", int(_https), 0, 9)
if _https and not PROXY_COUNT:
    raise environment.BadSetting(
        "JALIZ_PROXY_COUNT", "must be at least 1 when SITE_URL is https: a proxy does the TLS."
    )
ALLAUTH_TRUSTED_PROXY_COUNT = PROXY_COUNT
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXY_COUNT else None

SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = _https
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
SECURE_HSTS_SECONDS = environment.number("JALIZ_HSTS_SECONDS", 30 * 24 * 3600, 0, 10**8) if _https else 0
# HSTS for subdomains, and preloading, would bind the operator's other sites.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
# Browsers ignore this header over plain HTTP, and complain of it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if _https else None

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

MAX_REQUEST_BYTES = DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
MAX_ADDRESS_LENGTH = 4096
DATA_UPLOAD_MAX_NUMBER_FIELDS = 1000
DATA_UPLOAD_MAX_NUMBER_FILES = 1

SIGNUP = environment.signup()
RATE_LIMITS_ON = environment.flag("JALIZ_RATE_LIMITS", default=True)
