from importlib.util import find_spec

from django.urls import include, path

urlpatterns = [
    path("t/<slug:code>/", include("games.table_urls")),
    path("notices/", include("games.views.notices")),
]
if find_spec("games.lobby_urls"):
    urlpatterns.append(path("", include("games.lobby_urls")))
