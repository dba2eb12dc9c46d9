from django.urls import path

from games.learning import views

urlpatterns = [
    path("t/<slug:code>/leave-guide/", views.leave_guide, name="table_leave_guide"),
    path("t/<slug:code>/review/", views.review_page, name="table_review"),
    path("t/<slug:code>/play-on/", views.play_on, name="table_play_on"),
    path("learn/<slug:game>/", views.guided_game, name="guided_game"),
]
