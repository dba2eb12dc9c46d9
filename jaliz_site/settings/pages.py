"""Templates and static files."""

import hashlib
from importlib.metadata import distribution, version
from pathlib import Path

from jaliz_site import environment

from .base import DEBUG
from .parts import CONTEXT_PROCESSORS, INSTALLED_APPS

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": CONTEXT_PROCESSORS, "builtins": ["accounts.templatetags.forms"]},
    }
]


def _static_version() -> str:
    digest = hashlib.sha256(f"{version('django')} {version('django-htmx')} {version('django-ninja')}".encode())
    for app in INSTALLED_APPS:
        folder = environment.PACKAGE.parent / app.partition(".")[0] / "static"
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            digest.update(bytes(file.relative_to(folder)) + file.read_bytes())
    return digest.hexdigest()[:10]


# The address changes whenever a file does, so browsers may keep them for good, with no collectstatic step.
STATIC_VERSION = _static_version()
STATIC_URL = f"/static/{STATIC_VERSION}/"
# The API's documentation page. As an installed app, django-ninja would be loaded by every process.
STATICFILES_DIRS = [Path(str(distribution("django-ninja").locate_file("ninja/static")))]
STORAGES = {"staticfiles": {"BACKEND": "jaliz_site.ops.static_files.Storage"}}
WHITENOISE_USE_FINDERS = True
WHITENOISE_ALLOW_ALL_ORIGINS = False
if not DEBUG:
    WHITENOISE_IMMUTABLE_FILE_TEST = f"^{STATIC_URL}"
