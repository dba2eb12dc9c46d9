from django.urls import include, path

from games.leagues.views import clubs, organizing, seasons

club = [
    path("", clubs.show, name="club"),
    path("join/", clubs.join, name="club_join"),
    path("leave/", clubs.leave, name="club_leave"),
    path("agree/", clubs.agree_to_be_seated, name="club_agree"),
    path("tables/<slug:status>/", clubs.tables, name="club_tables"),
    path("members/", clubs.roster, name="club_roster"),
    path("members/change/", organizing.change_member, name="club_change_member"),
    path("settings/", organizing.club_settings, name="club_settings"),
    path("replace-link/", organizing.replace_link, name="club_replace_link"),
    path("organize/", organizing.overview, name="club_overview"),
    path("new-season/", seasons.new_season, name="new_season"),
    path("new-season/<slug:game>/", seasons.new_season, name="new_season"),
]

season = [
    path("", seasons.show, name="season"),
    path("standings.csv", seasons.standings_csv, name="season_csv"),
    path("enter/", seasons.enter, name="season_enter"),
    path("drop-out/", seasons.drop_out, name="season_drop_out"),
    path("start/", seasons.start, name="season_start"),
    path("change/", seasons.correct, name="season_correct"),
    path("cancel/", seasons.cancel, name="season_cancel"),
]

urlpatterns = [
    path("t/<slug:code>/organize/", organizing.organize_table, name="organize_table"),
    path("clubs/", clubs.index, name="clubs"),
    path("clubs/new/", clubs.new_club, name="new_club"),
    path("clubs/join/<slug:link>/", clubs.invitation, name="club_invitation"),
    path("clubs/<slug:code>/", include(club)),
    path("seasons/<slug:code>/", include(season)),
]
