from importlib.util import find_spec

from django.contrib import admin
from django.urls import include, path

from jaliz_site import pwa

urlpatterns = [path("admin/", admin.site.urls), *pwa.urlpatterns]
for prefix, module in [("accounts/", "accounts.urls"), ("", "games.urls")]:
    if find_spec(module):
        urlpatterns.append(path(prefix, include(module)))
