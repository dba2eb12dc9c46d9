from django.urls import include, path

from games.tables.views import holiday, mending, options, record, replay, sharing, table_actions, table_page

table = [
    path("", table_page.table, name="table"),
    path("move/", table_actions.move, name="table_move"),
    path("orders/", table_actions.orders, name="table_orders"),
    path("say/", table_actions.say, name="table_say"),
    path("nudge/", table_actions.nudge, name="table_nudge"),
    path("chat/", table_page.whole_chat, name="table_chat"),
    path("undo/", table_actions.undo, name="table_undo"),
    path("give-time/", table_actions.give_time, name="table_give_time"),
    path("ask-for-move/", table_actions.ask_for_move, name="table_ask_for_move"),
    path("vote/", table_actions.vote, name="table_vote"),
    path("mend/", mending.page, name="table_mend"),
    path("mend/ask/", mending.ask, name="table_request"),
    path("mend/answer/", mending.answer, name="table_answer"),
    path("resume/", table_actions.resume, name="table_resume"),
    path("take-back/", table_actions.reclaim_seat, name="table_reclaim_seat"),
    path("resign/", table_actions.resign, name="table_resign"),
    path("options/", options.options, name="table_options"),
    path("switch/", options.switch, name="table_switch"),
    path("watchers/", sharing.let_friends_watch, name="table_watchers"),
    path("hint/", table_actions.hint, name="table_hint"),
    path("replay/", replay.replay_page, name="table_replay"),
    path("record/", record.record, name="table_record"),
    path("log/", options.whole_log, name="table_log"),
]

urlpatterns = [
    path("t/<slug:code>/", include(table)),
    path("result/<slug:token>/", sharing.result, name="shared_result"),
    path("result/<slug:token>/picture.png", sharing.result_picture, name="result_picture"),
    path("covers/<slug:game>.png", sharing.cover_picture, name="cover_picture"),
    path("holiday/", holiday.holiday, name="holiday"),
    path("holiday/end/", holiday.end_holiday, name="end_holiday"),
    path("holiday/automatic/", holiday.automatic_holiday, name="automatic_holiday"),
]
