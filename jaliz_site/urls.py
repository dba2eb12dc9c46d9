from django.contrib import admin
from django.urls import include, path

from jaliz_site import pwa

urlpatterns = [
    path("admin/", admin.site.urls),
    *pwa.urlpatterns,
    path("accounts/", include("accounts.urls")),
    path("", include("games.urls")),
]
