"""Who may do what. To read is to get the page; to write is to change something with a sound form."""

from typing import NamedTuple

from django.apps import apps
from django.urls import get_resolver, reverse

from accounts import opt_outs, sign_in_links
from games.moderation.actions import catalog
from games.notices import unsubscribe
from games.tables.history import rollback
from games.tables.sharing import results
from tests import moderators
from tests.people import PASSWORD
from tests.services.visitor import Page

ROLES = ("visitor", "stranger", "spectator", "seated", "suspended", "moderator", "superuser")

NOBODY = set()
VISITOR = {"visitor"}
SEATED = {"seated"}
AT_THE_TABLE = {"seated", "spectator"}
SUPERUSER = {"superuser"}
STAFF = {"moderator", "superuser"}
PLAYERS = {"stranger", "spectator", "seated", *STAFF}
# A suspended player's next request signs them out, and from then on they are a visitor.
ANYBODY = {"visitor", *PLAYERS}


class Route(NamedTuple):
    read: set = NOBODY
    write: set = NOBODY
    form: object = None
    """A sound form, or a function of the world that gives one."""
    scene: str = ""
    """The method of `World` that sets it up."""
    address: object = None
    """A function of the world that gives the arguments of its address. The default is the table's code, if any."""


def at_table(write=SEATED, scene="playing", **form):
    return Route(write=write, form={"stamp": "0.a", **form}, scene=scene)


def in_room(write=SEATED, scene="open", form=None):
    return Route(AT_THE_TABLE, write, form, scene)


def about_the_clock(world):
    return {"stamp": "0.a", "seat": world.seat.number, "prompt": world.seat.prompt}


def of_rival(world):
    return [world.rival.pk]


def golf(world):
    return ["golf"]


def in_club(read=NOBODY, write=NOBODY, form=None, scene="in_club", *more):
    return Route(read, write, form, scene, lambda world: [world.club.code, *more])


def in_season(read=NOBODY, write=NOBODY, scene="in_club"):
    return Route(read, write, None, scene, lambda world: [world.season.code])


REPORT = {"ground": "other", "text": "Rude"}
# Nothing is sent in these tests: linking only stores a row.
WEBHOOK = {"address": "https://ntfy.example/a-topic"}
SUBSCRIPTION = {"endpoint": "https://push.example/a", "p256dh": "B" * 87, "auth": "A" * 22}

ROUTES = {
    **dict.fromkeys(["home", "open_tables", "watchable", "rules_index", "manifest", "service_worker"], Route(ANYBODY)),
    **dict.fromkeys(["my_games", "next_table", "my_reports", "blocks", "notices"], Route(PLAYERS)),
    "setup": Route(address=lambda world: ["a-guess"]),
    "owner": Route(SUPERUSER),  # Its form writes a file, and not the database.
    "owner_test": Route(),
    "privacy": Route(),  # There is no such page until the operator writes one.
    "favicon": Route(ANYBODY),
    "rules": Route(ANYBODY, address=golf),
    "estimate": Route(ANYBODY, address=golf),
    "profile": Route(PLAYERS, scene="finished", address=of_rival),
    # Accounts
    "account_login": Route(ANYBODY, VISITOR, {"login": "Lale", "password": PASSWORD}),
    "account_logout": Route(ANYBODY),
    "account_signup": Route(ANYBODY, VISITOR, {"username": "Ava", "email": "ava@example.com", "password1": PASSWORD}),
    "signup_link": Route(ANYBODY, scene="in_trouble", address=lambda world: [_first("accounts.SignupLink").token]),
    "account_suspended": Route({"suspended"}),
    "account_change_password": Route(PLAYERS, PLAYERS, {"oldpassword": PASSWORD, "password1": "turnips at dusk"}),
    "account_reset_password": Route(ANYBODY, ANYBODY, {"email": "omid@example.com"}),
    "account_reset_password_done": Route(ANYBODY),
    "account_reset_password_from_key": Route(
        ANYBODY, form={"password1": "x y z 1 2"}, address=lambda world: ["1", "a"]
    ),
    "account_confirm_email": Route(ANYBODY, address=lambda world: ["guess"]),
    "account_email": Route(PLAYERS, PLAYERS, {"email": "other@example.com", "password": PASSWORD}),
    "account_keep_email": Route(write=PLAYERS, scene="changing_address"),
    "account_send_link": Route(write=PLAYERS, scene="changing_address"),
    "account_test_mail": Route(write=PLAYERS),
    "account_face": Route(PLAYERS, PLAYERS, {"picture": "rose", "colour": "blue"}),
    "account_settings": Route(PLAYERS, PLAYERS, {"language": "fa", "time_zone": "UTC"}),
    "account_more": Route(PLAYERS),
    "account_quiet_hours": Route(PLAYERS, PLAYERS, {"quiet_hours": "3"}),
    "account_set_keys": Route(write=PLAYERS, form={"keys": "off"}),
    "account_rename": Route(PLAYERS, PLAYERS, {"name": "Ava"}),
    "account_confirm_password": Route(PLAYERS, form={"password": PASSWORD}),
    "account_enter_code": Route(form={"code": "123456"}),
    "account_merge": Route(PLAYERS, form={"answer": "merge"}),
    "mail_switches": Route(PLAYERS, PLAYERS, {"mail_on": "turn"}),
    "set_language": Route(write=PLAYERS, form={"language": "ar", "next": "/"}),
    "dismiss_banner": Route(),  # It changes only the session.
    "account_download": Route(PLAYERS),
    "account_delete": Route(PLAYERS, PLAYERS, {"password": PASSWORD}),
    "account_other_device": Route(PLAYERS, PLAYERS, {"password": PASSWORD}),
    "account_sign_out_everywhere": Route(PLAYERS, PLAYERS, {"password": PASSWORD}),
    "account_two_step": Route(PLAYERS, form={"password": PASSWORD, "code": "1"}),
    "mfa_authenticate": Route(form={"code": "123456"}),
    "account_welcome": Route(PLAYERS, SEATED, {"email": "other@example.com"}, "newcomer"),
    "account_set_password": Route(PLAYERS, SEATED, {"password1": "turnips at dusk"}, "newcomer"),
    "sign_in_link": Route(ANYBODY, ANYBODY, address=lambda world: [sign_in_links.make(world.rival, "device")]),
    "stop_invitations": Route(ANYBODY, ANYBODY, address=lambda world: [opt_outs.link("a@example.com").split("/")[-2]]),
    "holiday": Route(PLAYERS, PLAYERS, {"days": "3"}),
    "end_holiday": Route(write=PLAYERS, scene="on_holiday"),
    "automatic_holiday": Route(write=PLAYERS, form={"automatic": "on"}),
    "unsubscribe": Route(
        ANYBODY,
        ANYBODY,
        {"stop": "all"},
        address=lambda world: [unsubscribe.link(world.rival, "turn", None).split("/")[-2]],
    ),
    # Channels
    "channels": Route(PLAYERS, PLAYERS, WEBHOOK),
    "channel_push": Route(PLAYERS, PLAYERS, SUBSCRIPTION),
    "group_channels": Route(SEATED, SEATED, WEBHOOK, "open", lambda world: ["table", world.table.pk]),
    **dict.fromkeys(
        ["channel_test", "channel_kinds", "channel_unlink"],
        Route(write=SEATED, form={"kinds": "turn"}, scene="with_a_channel", address=lambda world: [world.channel.pk]),
    ),
    # Tokens and bot accounts. The API's own routes are in test_api.py.
    "api_settings": Route(PLAYERS, scene="with_a_bot_account"),
    "api_token_new": Route(PLAYERS, PLAYERS, {"password": PASSWORD, "label": "Mine", "scope": "play"}),
    "bot_account_new": Route(PLAYERS, PLAYERS, {"password": PASSWORD, "name": "Robin"}),
    "api_token_revoke": Route(
        SEATED, SEATED, {"password": PASSWORD}, "with_a_bot_account", lambda world: [_first("games.ApiToken").pk]
    ),
    "bot_account_delete": Route(
        SEATED, SEATED, {"password": PASSWORD}, "with_a_bot_account", lambda world: [world.bot.pk]
    ),
    # Before the start
    "new_table": Route(PLAYERS, PLAYERS, lambda world: _as_drawn(world.seated, "/new/golf/", "size"), address=golf),
    "quick_game": Route(write=ANYBODY, address=golf),
    "invitation_link": Route(ANYBODY, scene="open", address=lambda world: [world.table.link]),
    "join_by_name": Route(ANYBODY, VISITOR, {"name": "Ava"}, "open", lambda world: [world.table.link]),
    "room_audience": in_room(form={"watchers": "link"}),
    "room": Route(AT_THE_TABLE, scene="open"),
    "room_join": in_room(AT_THE_TABLE, "invited_to_it"),
    "room_decline": in_room(scene="invited_to_it"),
    "room_confirm": in_room(scene="roll_call"),
    "room_seat_bot": in_room(form={"level": "strong"}),
    "room_empty_seat": in_room(form=lambda world: {"seat": world.rival.seats.get().pk}),
    "room_invite": in_room(form={"name": "Maryam"}),
    "room_withdraw": in_room(form=lambda world: {"player": world.invited.pk}),
    **dict.fromkeys(["room_leave", "room_replace_link", "room_start", "room_cancel"], in_room()),
    # At the table
    **dict.fromkeys(["table", "table_options", "table_replay", "table_log"], Route(AT_THE_TABLE, scene="playing")),
    "table_chat": Route(AT_THE_TABLE, scene="playing"),
    "table_undo": Route(write=SEATED, form=lambda world: {"stamp": "0.a", "move": world.table.last_move}, scene="took"),
    "table_record": Route(AT_THE_TABLE, scene="finished"),
    "table_move": Route(write=SEATED, form=lambda world: {"stamp": "0.a", "move": world.move}, scene="playing"),
    "table_orders": at_table(order="want:melon,2,1"),
    "table_say": at_table(text="Hello"),
    "table_vote": at_table(wish="pause"),
    "table_switch": at_table(notices_off="on", next="/"),
    "table_watchers": at_table(watchers="link"),
    "shared_result": Route(ANYBODY, scene="finished", address=lambda world: [results.token(world.table)]),
    "result_picture": Route(ANYBODY, scene="finished", address=lambda world: [results.token(world.table)]),
    "cover_picture": Route(ANYBODY, address=golf),
    "table_mend": Route(AT_THE_TABLE, scene="playing"),
    "table_request": at_table(kind="hand_on", turn="1.0", seat="0"),
    "table_answer": Route(
        write=SEATED,
        form=lambda world: {"request": world.request.pk, "answer": "no", "cards_seen": "0"},
        scene="claimed",
    ),
    "claim_seat": Route(
        write=ANYBODY - SEATED,
        form=lambda world: {"seat": world.request.seat},
        scene="claimed",
        address=lambda world: [world.table.link],
    ),
    "seat_link": Route(ANYBODY, ANYBODY - SEATED, {"name": "Ava"}, "seat_offered", lambda world: [world.request.token]),
    "table_resign": at_table(),
    "skip_table": at_table(),
    "table_resume": at_table(scene="paused"),
    "table_reclaim_seat": at_table(scene="away"),
    "table_hint": at_table(scene="against_bots"),
    "table_leave_guide": at_table(scene="guided"),
    "table_review": Route(SEATED, SEATED, scene="finished"),
    "table_play_on": at_table(scene="finished", after="1"),
    "guided_game": Route(ANYBODY, ANYBODY, address=golf),
    "table_rematch": at_table(scene="finished"),
    "table_give_time": Route(write=SEATED, form=about_the_clock, scene="waiting_for_rival"),
    "table_nudge": Route(write=SEATED, form=about_the_clock, scene="waiting_for_rival"),
    "table_ask_for_move": Route(write=SEATED, form=about_the_clock, scene="rival_overdue"),
    # Clubs, seasons and ratings
    **dict.fromkeys(["clubs", "leaderboard"], Route(PLAYERS)),
    "leaderboard_choice": Route(write=PLAYERS, form={"listed": "off"}),
    "find_game": Route(PLAYERS, PLAYERS, {"game": "golf", "pace_hours": "24"}),
    **dict.fromkeys(["take_bots", "stop_finding"], Route(write=SEATED, scene="seeking", address=golf)),
    "new_club": Route(PLAYERS, PLAYERS, {"name": "Melons"}),
    "club_invitation": Route(ANYBODY, PLAYERS, scene="in_listed_club", address=lambda world: [world.club.link]),
    **dict.fromkeys(["club", "club_roster", "club_overview", "club_leaderboard"], in_club(SEATED)),
    "club_tables": in_club(SEATED, NOBODY, None, "in_club", "finished"),
    "club_join": in_club(write=PLAYERS, scene="in_listed_club"),
    "club_leave": in_club(write=SEATED, scene="entered"),
    "club_agree": in_club(write=SEATED, form={"may_be_seated": "on"}),
    "club_change_member": in_club(write=SEATED, form=lambda world: {"do": "remove", "player": world.rival.pk}),
    "club_settings": in_club(SEATED, SEATED, {"name": "Turnips"}),
    "club_replace_link": in_club(write=SEATED),
    "report_club": in_club(SEATED, SEATED, REPORT),
    "new_season": in_club(
        SEATED,
        SEATED,
        lambda world: _as_drawn(world.seated, f"/clubs/{world.club.code}/new-season/", "name") | {"name": "Spring"},
    ),
    **dict.fromkeys(["season", "season_csv"], in_season(SEATED)),
    **dict.fromkeys(["season_enter", "season_start", "season_cancel"], in_season(write=SEATED)),
    "season_correct": in_season(SEATED, SEATED)._replace(form={"name": "Spring", "pace_hours": 4, "round_days": 7}),
    "season_drop_out": in_season(write=SEATED, scene="entered"),
    "organize_table": Route(
        SEATED, SEATED, lambda world: {"do": "time", "seat": world.seat.pk, "prompt": world.seat.prompt}, "organizing"
    ),
    # Trouble
    "report_table": Route(AT_THE_TABLE, AT_THE_TABLE, REPORT, "playing"),
    "report_message": Route(SEATED, SEATED, REPORT, "playing", lambda world: [world.message.pk]),
    "report_player": Route(PLAYERS, PLAYERS, REPORT, address=of_rival),
    "block_player": Route(PLAYERS, PLAYERS, address=of_rival),
    "unblock_player": Route(write=PLAYERS, scene="blocking", address=of_rival),
    "appeal": Route(PLAYERS, SEATED, lambda world: {"sanction": world.sanction.pk, "text": "Unfair"}, "warned"),
    # The admin
    **dict.fromkeys(["admin:index", "admin:jsi18n"], Route(STAFF, scene="in_trouble")),
    "admin:app_list": Route(STAFF, address=lambda world: ["games"]),
    "admin:login": Route(ANYBODY, ANYBODY, {"username": "Maryam", "password": PASSWORD}),
    "admin:logout": Route(),
    "admin:accounts_user_deals": Route(STAFF, scene="in_trouble", address=of_rival),
}


def _first(model):
    return apps.get_model(model).objects.order_by("pk").first()


def _row(model):
    return of_rival if model == "accounts.user" else lambda world: [_first(model).pk]


def _as_drawn(user, path, field):
    """A page's form as it would be sent untouched, with the first of any choice that is left open."""
    response = moderators.browser_of(user).get(path)
    form = Page(path, response.status_code, {}, response.content).form_with(field)
    return {name: values[0] for name, values in form.radios.items()} | dict(form.values)


def _action(name, model, roles):
    def form(world):
        typed = {"reason": "Because", "text": "Hello", "name": "Nobody", "person": "Lale", "role": "moderator"}
        if name.endswith("make_link"):
            return typed | {"uses": "1", "length": "24"}
        if name.endswith("message"):
            return typed | {"message": world.message.pk}
        if name.endswith("roll_back"):
            return typed | {"move": 1, "seen": rollback.last_move(world.table)}
        return _as_drawn(world.superuser, path(name, world), "reason") | typed

    scenes = {"resume": "paused", "unlock_chat": "hushed", "show_message": "hushed", "recover": "locked_out"}
    scene = next((scene for code, scene in scenes.items() if name.endswith(code)), "in_trouble")
    return Route(roles, roles, form, scene, _row(model) if model else lambda world: [])


_SECTIONS = {
    "games.table": catalog.ON_TABLE + catalog.ON_MESSAGE,
    "games.seat": [],
    "games.club": catalog.ON_CLUB,
    "games.move": [],
    "accounts.user": catalog.ON_PLAYER,
    "moderation.report": catalog.ON_REPORT,
    "moderation.appeal": catalog.ON_APPEAL,
    "moderation.auditentry": [],
    "accounts.signuplink": catalog.ON_LINK,
}
_FOR_MODERATORS = """post_notice remove_notice add_time dismiss uphold grant_appeal refuse_appeal warn mute rename
suspend lift resume pause extend force_move excuse lock_chat unlock_chat remove_title roll_back hand_to_bot hand_over
end void hide_message show_message rewrite_club appoint_organizer close_club"""
_FOR_SUPERUSERS = "look appoint recover erase make_link withdraw_link"
_ACTORS = dict.fromkeys(_FOR_MODERATORS.split(), STAFF) | dict.fromkeys(_FOR_SUPERUSERS.split(), SUPERUSER)

for _each in catalog.ON_SITE:
    ROUTES[f"admin:{_each.code}"] = _action(f"admin:{_each.code}", "", _ACTORS[_each.code])
for _model, _actions in _SECTIONS.items():
    _stem = f"admin:{_model.replace('.', '_')}_"
    _readers = SUPERUSER if _model == "accounts.signuplink" else STAFF
    ROUTES[_stem + "changelist"] = Route(_readers, scene="in_trouble")
    ROUTES[_stem + "change"] = Route(_readers, scene="in_trouble", address=_row(_model))
    ROUTES |= {_stem + each.code: _action(_stem + each.code, _model, _ACTORS[each.code]) for each in _actions}


def names(patterns=None, space=""):
    """Every named route of the site. Django's admin has two without a name, which only redirect or refuse."""
    for each in get_resolver().url_patterns if patterns is None else patterns:
        if hasattr(each, "url_patterns"):
            yield from names(each.url_patterns, f"{each.namespace}:" if each.namespace else space)
        elif each.name or space != "admin:":
            yield f"{space}{each.name}"


def path(name, world):
    if address := ROUTES[name].address:
        return reverse(name, args=address(world))
    return reverse(name, args=[world.table.code] if world.table and not name.startswith("admin:") else [])


def set_up(name, world):
    """The route's address and its sound form."""
    route = ROUTES[name]
    if route.scene:
        getattr(world, route.scene)()
    return request_of(name, world)


def request_of(name, world):
    route = ROUTES[name]
    return path(name, world), route.form(world) if callable(route.form) else route.form or {}
