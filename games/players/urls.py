from django.urls import path

from games.players import views

urlpatterns = [
    path("accounts/name/", views.rename, name="account_rename"),
    path("accounts/login/merge/", views.merge, name="account_merge"),
]
