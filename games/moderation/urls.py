from django.urls import path

from games.moderation import views

urlpatterns = [
    path("report/message/<int:pk>/", views.report_message, name="report_message"),
    path("report/player/<int:pk>/", views.report_player, name="report_player"),
    path("report/table/<slug:code>/", views.report_table, name="report_table"),
    path("report/club/<slug:code>/", views.report_club, name="report_club"),
    path("reports/", views.my_reports, name="my_reports"),
    path("block/<int:pk>/", views.block_player, name="block_player"),
    path("unblock/<int:pk>/", views.unblock_player, name="unblock_player"),
    path("blocks/", views.my_blocks, name="blocks"),
    path("appeal/", views.appeal, name="appeal"),
]
