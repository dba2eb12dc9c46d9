from django.urls import include, path

from games.lobby.views import create_table, finding, home, newcomer, rematch, room, room_actions, rules, seat_links
from games.models import Status

waiting_room = [
    path("", room.refresh, name="room"),
    path("join/", room_actions.join, name="room_join"),
    path("decline/", room_actions.decline, name="room_decline"),
    path("leave/", room_actions.leave, name="room_leave"),
    path("confirm/", room_actions.confirm, name="room_confirm"),
    path("seat-bot/", room_actions.seat_bot, name="room_seat_bot"),
    path("empty-seat/", room_actions.empty_seat, name="room_empty_seat"),
    path("invite/", room_actions.invite, name="room_invite"),
    path("withdraw/", room_actions.withdraw, name="room_withdraw"),
    path("replace-link/", room_actions.replace_link, name="room_replace_link"),
    path("audience/", room_actions.choose_audience, name="room_audience"),
    path("start/", room_actions.start, name="room_start"),
    path("cancel/", room_actions.cancel, name="room_cancel"),
]

urlpatterns = [
    path("t/<slug:code>/room/", include(waiting_room)),
    path("t/<slug:code>/rematch/", rematch.play_again, name="table_rematch"),
    path("t/<slug:code>/skip/", home.skip_table, name="skip_table"),
    path("", home.home, name="home"),
    path("my-games/", home.my_games, name="my_games"),
    path("tables/open/", home.browse, {"status": Status.OPEN}, name="open_tables"),
    path("tables/watch/", home.browse, {"status": Status.RUNNING}, name="watchable"),
    path("next/", home.next_table, name="next_table"),
    path("new/", create_table.create_table, name="new_table"),
    path("new/<slug:game>/", create_table.create_table, name="new_table"),
    path("new/<slug:game>/estimate/", create_table.estimate, name="estimate"),
    path("new/<slug:game>/bots/", create_table.quick_game, name="quick_game"),
    path("join/<slug:link>/", room.invitation, name="invitation_link"),
    path("join/<slug:link>/name/", newcomer.join_by_name, name="join_by_name"),
    path("join/<slug:link>/seat/", seat_links.claim_seat, name="claim_seat"),
    path("seat/<slug:token>/", seat_links.friend_link, name="seat_link"),
    path("rules/", rules.index, name="rules_index"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
    path("find/", finding.find_game, name="find_game"),
    path("find/<slug:game>/bots/", finding.take_bots, name="take_bots"),
    path("find/<slug:game>/stop/", finding.stop, name="stop_finding"),
]
