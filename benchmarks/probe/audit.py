"""The tables of a fault run, and what must hold of them afterwards. Run through `Site.call`."""

import json
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.db import transaction
from django.http import HttpRequest, QueryDict
from django.utils import timezone

from accounts.models import User
from benchmarks.probe.stage import player, started
from benchmarks.visitors import sign_in
from games.models import Ending, Hold, Move, Notice, Origin, Seat, Table
from games.rules import golf, jaliz
from games.rules.contract import Record
from games.rules.jaliz.options import Numbers
from games.tables.forms import stamp_of

BROKEN = "Its step always fails"


def seat_tables(tables: int, short: bool) -> list[dict[str, Any]]:
    """Advanced Jaliz, basic Jaliz and Golf by turns, each with two people and a bot; and one table that is broken."""
    call_command("migrate", run_syncdb=True, verbosity=0)
    numbers = Numbers(run_outs=1) if short else Numbers()
    kinds: list[tuple[str, Record]] = [
        ("jaliz", jaliz.Options(advanced=True, numbers=numbers)),
        ("golf", golf.Options(rounds=1)),
        ("jaliz", jaliz.Options(numbers=numbers)),
        ("golf", golf.Options(rounds=2)),
    ]
    seated = []
    with transaction.atomic():
        broken = started(*kinds[0], [player(), player()], 0, bots=1)
        Table.objects.filter(pk=broken.pk).update(title=BROKEN, state="{", bot_due_at=timezone.now())
        broken.notices.all().delete()
        for number in range(tables):
            people = [player(), player()]
            table = started(*kinds[number % len(kinds)], people, number, bots=1)
            seated.append({"code": table.code, "people": [(user.pk, sign_in(user), user.email) for user in people]})
    return seated


def has_settled() -> bool:
    is_set_aside = Table.objects.filter(title=BROKEN, hold=Hold.SET_ASIDE).exists()
    return is_set_aside and not Notice.objects.filter(due_at__isnull=False).exists()


def findings(file: str) -> dict[str, Any]:
    """`file` has the forms that were acknowledged and the mail that arrived, as the players saw them."""
    seen = json.loads(Path(file).read_text())
    tables = Table.objects.exclude(title=BROKEN)
    problems = [f"{table} did not reach its end" for table in tables.exclude(ending=Ending.PLAYED)]
    problems += _of_moves(seen["acknowledged"]) + _of_mail(seen["message_ids"])
    events = 0
    for table in tables.filter(game="jaliz"):
        if (state := table.read_state()).options.advanced:
            turned = table.moves.filter(happenings__contains='"event_turned"').count()
            events += turned
            if turned != state.round - 1:
                problems.append(f"{table} had {turned} events in {state.round} rounds")
    # It cannot replay, by design.
    Table.objects.filter(title=BROKEN, hold=Hold.SET_ASIDE).delete()
    time_outs = Move.objects.filter(origin=Origin.DEADLINE).values("table").distinct().count()
    return {
        "problems": problems,
        "events": events,
        "tables_with_a_time_out": time_outs,
        "moves_stored": Move.objects.count(),
    }


def _of_moves(acknowledged: list[tuple[int, dict[str, str]]]) -> list[str]:
    owed = Counter({_once(user, form) for user, form in acknowledged})
    stored = Counter(Move.objects.filter(origin=Origin.PERSON).values_list("once", flat=True))
    return [
        *(f"the acknowledged move {once} is not stored" for once in owed - stored),
        *(f"the move {once} is stored more often than it was acknowledged" for once in stored - owed),
    ]


def _once(user_id: int, form: dict[str, str]) -> str | None:
    request, posted = HttpRequest(), QueryDict(mutable=True)
    posted.update(form)
    vars(request).update(user=User(pk=user_id), POST=posted)
    return stamp_of(request).once


def _of_mail(arrived: list[str]) -> list[str]:
    """A repeat under a new Message-ID would leave the first one on no notice."""
    sent = Notice.objects.filter(sent_at__isnull=False)
    recorded, known = (set(rows.values_list("message_id", flat=True)) for rows in (sent, Notice.objects))
    told = set(sent.filter(kind=Notice.Kind.OVER).values_list("user", "table"))
    people = set(Seat.objects.filter(user__isnull=False).exclude(table__title=BROKEN).values_list("user", "table"))
    return [
        *(f"{each} is recorded as sent, but never arrived" for each in recorded - set(arrived)),
        *(f"{each} arrived, but belongs to no notice" for each in set(arrived) - known),
        *(f"player {user} was not told of the end of table {table}" for user, table in people - told),
    ]
