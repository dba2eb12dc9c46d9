"""The pages around the tables."""

from games.views import holiday, home, lobby, opening, rules

urlpatterns = [*home.urlpatterns, *opening.urlpatterns, *lobby.urlpatterns, *holiday.urlpatterns, *rules.urlpatterns]
