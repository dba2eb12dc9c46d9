from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.core.management import CommandError, call_command
from django.db import connection

from accounts import personal
from accounts.models import User
from games.models import Control, Ending
from games.moderation import rights
from games.moderation.actions import catalog
from games.moderation.models import Appeal, AuditEntry, Sanction
from games.rules.contract import Refusal
from games.tables import chat
from tests import make
from tests.moderators import address, browser_of, do, heard, moderator, send, superuser, text_of


def sign_in(client, user):
    return client.post("/accounts/login/", {"login": user.name, "password": make.PASSWORD}, follow=True)


def test_a_warning_reaches_the_player_and_the_audit_log(mod):
    player = make.player()
    do(mod, player, "warn", reason="Be kind")
    assert "warning" in heard(player) and "Be kind" in heard(player)
    entry = AuditEntry.objects.get()
    assert (entry.moderator, entry.action, entry.player, entry.reason) == (mod, "warn", player, "Be kind")


def test_a_mute_lasts_its_time_and_a_shorter_one_does_not_cut_it_short(mod, time_machine):
    table = make.running()
    do(mod, table.host, "mute", length=24)
    do(mod, table.host, "mute", length=1)
    time_machine.shift(timedelta(hours=2))
    with pytest.raises(Refusal, match="muted"):
        chat.say(table.pk, table.host, "Hello")
    time_machine.shift(timedelta(days=1))
    chat.say(table.pk, table.host, "Hello")


def test_a_rename_obeys_the_rules_for_names_and_can_be_lifted(mod):
    player = make.player("Rude")
    assert "already has this name" in text_of(send(mod, player, "rename", name="MARYAM"))
    do(mod, player, "rename", name="Polite")
    assert (player.name, player.name_key) == ("Polite", "polite")
    do(mod, player, "lift", sanction=Sanction.objects.get().pk)
    assert player.name == "Rude"


def test_a_suspension_ends_sign_ins_hands_seats_to_bots_and_runs_out(mod, client, time_machine):
    table = make.running()
    player = table.host
    signed_in, waiting_room = browser_of(player), make.open_table(host=player)
    do(mod, player, "suspend", length=24, reason="Abuse")
    assert signed_in.get("/reports/").url == "/accounts/suspended/"
    assert table.seats.get(user=player).control == Control.RESIGNED
    assert not waiting_room.seats.exists()
    assert "Abuse" in text_of(sign_in(client, player))
    time_machine.shift(timedelta(days=2))
    assert sign_in(client, player).context["user"] == player


def test_a_suspended_player_appeals_once_and_a_granted_appeal_gives_back_the_account_and_seats(mod, client):
    table = make.running()
    player = table.host
    do(mod, player, "suspend", length=0)
    assert client.get("/appeal/").status_code == 302
    assert "for good" in text_of(sign_in(client, player))
    for text in ("It was my brother", "Again"):
        client.post("/appeal/", {"sanction": Sanction.objects.get().pk, "text": text})
    appeal = Appeal.objects.get(text="It was my brother")
    assert "This sanction is your own" in text_of(browser_of(mod).get("/admin/moderation/appeal/"))
    do(moderator(), appeal, "grant_appeal", reason="We believe you")
    assert "granted it" in heard(player)
    assert table.seats.get(user=player).control == Control.PERSON
    assert sign_in(client, player).context["user"] == player
    assert "A moderator gives you your seat back." in text_of(client.get(table.get_absolute_url()))


def test_a_refused_appeal_leaves_the_sanction_and_shows_the_answer(mod):
    player, other = make.player(), make.player()
    do(mod, player, "mute", length=24)
    form = {"sanction": Sanction.objects.get().pk, "text": "Unfair"}
    browser_of(other).post("/appeal/", form)
    assert not Appeal.objects.exists()
    browser_of(player).post("/appeal/", form)
    do(mod, Appeal.objects.get(), "refuse_appeal", reason="It stands")
    assert "already been done" in text_of(send(mod, Appeal.objects.get(), "grant_appeal"))
    assert User.objects.get(pk=player.pk).is_muted
    assert "It stands" in text_of(browser_of(player).get("/appeal/"))


@pytest.mark.parametrize("action", catalog.ON_PLAYER, ids=lambda action: action.code)
def test_a_moderator_cannot_touch_themselves_a_moderator_or_a_superuser(mod, action):
    root = superuser()
    for by, target in [(mod, mod), (mod, moderator()), (mod, root), (root, root), (root, superuser())]:
        assert send(by, target, action.code, length=24, name="New", role="sees_cards").status_code == 403
    assert not AuditEntry.objects.exists()


def test_a_moderator_cannot_suspend_an_opponent_but_a_superuser_can(mod):
    root, opponent = superuser(), make.player()
    make.running(people=[mod, root, opponent])
    assert send(mod, opponent, "suspend", length=24).status_code == 403
    do(root, opponent, "suspend", length=24)


def test_only_a_superuser_appoints_or_deletes(mod):
    player = make.player()
    assert send(mod, player, "appoint", role="moderator").status_code == 403
    assert send(mod, player, "erase").status_code == 403
    do(superuser(), player, "appoint", role="moderator")
    assert browser_of(player).get("/admin/games/table/").status_code == 200
    do(superuser(), player, "appoint", role="player")
    assert browser_of(player).get("/admin/games/table/").status_code == 302


def test_the_command_appoints_and_removes_and_only_a_flag_gives_the_hidden_cards():
    pk = make.player("Sara").pk
    for flags, role in [([], "moderator"), (["--hidden-cards"], "sees_cards"), (["--remove"], "player")]:
        call_command("moderator", "sara", *flags)
        assert rights.role_of(User.objects.get(pk=pk)) == role
    assert not User.objects.get(pk=pk).get_all_permissions()
    assert AuditEntry.objects.filter(moderator=None).count() == 3
    with pytest.raises(CommandError, match="No player is called"):
        call_command("moderator", "nobody")


def test_migrating_makes_the_group_with_exactly_its_permissions(mod):
    assert Group.objects.get().name == "Moderators"
    assert mod.get_all_permissions() == set(rights.GROUP_PERMISSIONS)


def test_deleting_an_account_leaves_its_games_whole_and_its_names_nowhere(mod):
    player, root = make.player("Rude"), superuser()
    table = make.running(people=[player, make.player()], options={"rounds": 1})
    do(mod, player, "rename", name="Polite")
    do(root, player, "erase")
    assert make.play_out(table).ending == Ending.PLAYED
    for page in ("/admin/moderation/auditentry/", address(player), address(table)):
        words = text_of(browser_of(root).get(page))
        assert "Former player" in words and "Rude" not in words and "Polite" not in words


@pytest.mark.django_db(transaction=True)
def test_deleting_an_account_holds_no_transaction_while_it_leaves_its_tables():
    def note(**_):
        in_transaction.append(connection.in_atomic_block)

    player, in_transaction = make.player(), []
    personal.leaving.connect(note)
    do(superuser(), player, "erase")
    personal.leaving.disconnect(note)
    assert set(in_transaction) == {False} and AuditEntry.objects.get().player.deleted_at


def test_the_download_has_my_reports_sanctions_and_appeals_but_not_who_reported_me(mod):
    me, other = make.player(), make.player("Other")
    browser_of(me).post(f"/report/player/{other.pk}/", {"ground": "spam", "text": "Mine"})
    browser_of(other).post(f"/report/player/{me.pk}/", {"ground": "spam", "text": "Theirs"})
    do(mod, me, "warn", reason="Careful")
    browser_of(me).post("/appeal/", {"sanction": Sanction.objects.get().pk, "text": "Unfair"})
    mine = personal.export(me)
    assert [report["text"] for report in mine["reports"]] == ["Mine"]
    assert (mine["sanctions"][0]["reason"], mine["appeals"][0]["text"]) == ("Careful", "Unfair")
    assert "Theirs" not in str(mine) and "Maryam" not in str(mine)
