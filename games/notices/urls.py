from django.urls import path

from games.notices.views import channels, notices

urlpatterns = [
    path("notices/", notices.notices, name="notices"),
    path("notices/mail/", notices.mail_switches, name="mail_switches"),
    path("notices/channels/", channels.own_channels, name="channels"),
    path("notices/channels/push/", channels.subscribe, name="channel_push"),
    path("notices/channels/<int:channel_id>/test/", channels.send_test, name="channel_test"),
    path("notices/channels/<int:channel_id>/kinds/", channels.choose_kinds, name="channel_kinds"),
    path("notices/channels/<int:channel_id>/unlink/", channels.unlink, name="channel_unlink"),
    path("notices/groups/<slug:kind>/<int:pk>/", channels.group_channels, name="group_channels"),
    path("notices/stop/<str:token>/", notices.stop_mail, name="unsubscribe"),
]
