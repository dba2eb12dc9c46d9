from django.urls import path

from games.views import deeds, options, record, replay, result, table

urlpatterns = [
    path("", table.table, name="table"),
    path("move/", deeds.move, name="table_move"),
    path("orders/", deeds.orders, name="table_orders"),
    path("say/", deeds.say, name="table_say"),
    path("give-time/", deeds.give_time, name="table_give_time"),
    path("ask-for-move/", deeds.ask_for_move, name="table_ask_for_move"),
    path("vote/", deeds.vote, name="table_vote"),
    path("resume/", deeds.resume, name="table_resume"),
    path("take-back/", deeds.take_back, name="table_take_back"),
    path("resign/", deeds.resign, name="table_resign"),
    path("options/", options.options, name="table_options"),
    path("switch/", options.switch, name="table_switch"),
    path("hint/", deeds.hint, name="table_hint"),
    path("rematch/", result.play_again, name="table_rematch"),
    path("replay/", replay.replay, name="table_replay"),
    path("record/", record.record, name="table_record"),
    path("log/", options.whole_log, name="table_log"),
]
