"""Where the site lives, and the languages that it speaks."""

import os
import zoneinfo

from jaliz_site import environment

DEBUG = environment.flag("JALIZ_DEBUG")
DATA_DIR = environment.data_dir()
SECRET_KEY = environment.secret_key(DATA_DIR)
SITE_URL = environment.site_url()
DOMAIN = environment.text("JALIZ_DOMAIN")
"""Set when `serve` runs Caddy itself."""

SITE_NAME = environment.site_name()
CONTACT_ADDRESS = environment.address("JALIZ_CONTACT")

ROOT_URLCONF = "jaliz_site.urls"
WSGI_APPLICATION = "jaliz_site.wsgi.application"
AUTH_USER_MODEL = "accounts.User"

# Only the pinned tzdata package, so that every process agrees on quiet hours whatever its host has installed.
zoneinfo.reset_tzpath([])
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fa", "فارسی"), ("ar", "العربية")]
PRIVACY_FILE = environment.text_file("JALIZ_PRIVACY_FILE", [code for code, _name in LANGUAGES])
LOCALE_PATHS = [environment.ASSETS / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600

WEB_PROCESSES = environment.number("JALIZ_WEB_PROCESSES", min(os.cpu_count() or 1, 2), 1, 64)
WEB_THREADS = environment.number("JALIZ_WEB_THREADS", 4, 1, 64)
