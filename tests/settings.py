"""The real settings in a throwaway data folder, whatever the shell has set. TEST_DATABASE_URL picks PostgreSQL."""

import atexit
import os
import shutil
import tempfile

from jaliz_site.catalogues import compile_catalogues
from tests.services.environment import SITE_VARIABLE

for _name in list(filter(SITE_VARIABLE.fullmatch, os.environ)):
    del os.environ[_name]
os.environ["JALIZ_DATA_DIR"] = tempfile.mkdtemp(prefix="jaliz-test-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
atexit.register(shutil.rmtree, os.environ["JALIZ_DATA_DIR"], ignore_errors=True)

from jaliz_site.settings import *  # noqa: E402

compile_catalogues(LOCALE_PATHS[0])

# A connection that outlived its thread would keep the test database from being dropped.
DATABASES["default"]["CONN_MAX_AGE"] = 0
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that threads and live servers meet real locks.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=MEMORY"
    # PostgreSQL promises no order without ORDER BY, so code that counts on one should fail here too.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects=ON"

# Otherwise each test client would list every static file before its first request.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
CELERY_BROKER_URL = "memory://localhost"
CELERY_BROKER_TRANSPORT = "memory"
CELERY_BROKER_TRANSPORT_OPTIONS = {}
