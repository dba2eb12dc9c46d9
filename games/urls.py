"""The address of every page of the games."""

from django.urls import URLPattern, URLResolver, include, path

from games.models import Status
from games.views import (
    create_table,
    holiday,
    home,
    notices,
    options,
    profile,
    record,
    rematch,
    replay,
    room,
    room_actions,
    rules,
    table_actions,
    table_page,
)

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
    path("start/", room_actions.start, name="room_start"),
    path("cancel/", room_actions.cancel, name="room_cancel"),
]

table: list[URLPattern | URLResolver] = [
    path("", table_page.table, name="table"),
    path("move/", table_actions.move, name="table_move"),
    path("orders/", table_actions.orders, name="table_orders"),
    path("say/", table_actions.say, name="table_say"),
    path("chat/", table_page.whole_chat, name="table_chat"),
    path("undo/", table_actions.undo, name="table_undo"),
    path("give-time/", table_actions.give_time, name="table_give_time"),
    path("ask-for-move/", table_actions.ask_for_move, name="table_ask_for_move"),
    path("vote/", table_actions.vote, name="table_vote"),
    path("resume/", table_actions.resume, name="table_resume"),
    path("take-back/", table_actions.reclaim_seat, name="table_take_back"),
    path("resign/", table_actions.resign, name="table_resign"),
    path("options/", options.options, name="table_options"),
    path("switch/", options.switch, name="table_switch"),
    path("hint/", table_actions.hint, name="table_hint"),
    path("rematch/", rematch.play_again, name="table_rematch"),
    path("replay/", replay.replay_page, name="table_replay"),
    path("record/", record.record, name="table_record"),
    path("log/", options.whole_log, name="table_log"),
    path("skip/", home.skip_table, name="skip_table"),
    path("room/", include(waiting_room)),
]

urlpatterns = [
    path("t/<slug:code>/", include(table)),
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
    path("holiday/", holiday.holiday, name="holiday"),
    path("holiday/end/", holiday.end_holiday, name="end_holiday"),
    path("holiday/automatic/", holiday.automatic_holiday, name="automatic_holiday"),
    path("rules/", rules.index, name="rules_index"),
    path("rules/<slug:game>/", rules.rules, name="rules"),
    path("players/<int:user_id>/", profile.profile, name="profile"),
    path("notices/", notices.notices, name="notices"),
    path("notices/stop/<str:token>/", notices.stop_mail, name="unsubscribe"),
]
