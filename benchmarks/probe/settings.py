from jaliz_site.settings import *

INSTALLED_APPS = [*INSTALLED_APPS, "benchmarks.probe.apps.ProbeConfig"]
MIDDLEWARE = ["benchmarks.probe.urls.count_statements", *MIDDLEWARE]
ROOT_URLCONF = "benchmarks.probe.urls"
