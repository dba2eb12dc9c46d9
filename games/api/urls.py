"""The settings pages for tokens and bot accounts. The API's own addresses are in `endpoints`."""

from django.urls import path

from games.api import views

urlpatterns = [
    path("accounts/api/", views.overview, name="api_settings"),
    path("accounts/api/tokens/new/", views.make_token, name="api_token_new"),
    path("accounts/api/tokens/<int:token_id>/revoke/", views.revoke_token, name="api_token_revoke"),
    path("accounts/api/bots/new/", views.make_bot, name="bot_account_new"),
    path("accounts/api/bots/<int:user_id>/delete/", views.delete_bot, name="bot_account_delete"),
]
