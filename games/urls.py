"""Each feature lists its own addresses."""

from django.urls import include, path

FEATURES = ("tables", "lobby", "learning", "leagues", "ratings", "notices", "players", "moderation", "api")

urlpatterns = [path("", include(f"games.{feature}.urls")) for feature in FEATURES]
