from django.urls import path

from games.ratings.views import leaderboards, profile

urlpatterns = [
    path("clubs/<slug:code>/leaderboard/", leaderboards.leaderboard, name="club_leaderboard"),
    path("clubs/<slug:code>/leaderboard/<slug:game>/", leaderboards.leaderboard, name="club_leaderboard"),
    path("leaderboard/", leaderboards.leaderboard, name="leaderboard"),
    path("leaderboard/choice/", leaderboards.set_listed, name="leaderboard_choice"),
    path("leaderboard/<slug:game>/", leaderboards.leaderboard, name="leaderboard"),
    path("players/<int:user_id>/", profile.profile, name="profile"),
]
