from django.urls import include, path

urlpatterns = [
    path("", include("games.lobby_urls")),
    path("", include("games.views.profile")),
    path("t/<slug:code>/", include("games.table_urls")),
    path("", include("games.moderation.urls")),
    path("notices/", include("games.views.notices")),
]
