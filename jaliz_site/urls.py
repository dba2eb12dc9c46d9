from django.contrib import admin
from django.urls import include, path

from jaliz_site import privacy, pwa

urlpatterns = [
    path("admin/", admin.site.urls),
    path("manifest.webmanifest", pwa.manifest, name="manifest"),
    path("service-worker.js", pwa.service_worker, name="service_worker"),
    path("favicon.ico", pwa.Favicon.as_view(), name="favicon"),
    path("privacy/", privacy.privacy, name="privacy"),
    path("", include("jaliz_site.ops.owner.urls")),
    path("accounts/", include("accounts.urls")),
    path("", include("games.urls")),
]
