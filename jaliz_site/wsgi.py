import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "jaliz_site.settings")

application = get_wsgi_application()

from games.tables.clocks.outages import start_web_pulse  # noqa: E402 (models need Django to be set up)

start_web_pulse()
