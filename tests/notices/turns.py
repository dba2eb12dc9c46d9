"""Tables set up for tests of mail."""

from django.utils import timezone

from games.models import Notice, Seat
from tests import make
from tests.browser.pages import plain
from tests.people import text_of


def called(game="golf", people=3, *, present=False, **terms):
    """A table where the only notice owed is one "your turn", and the player who is owed it."""
    table = make.running(game, people, **terms)
    make.play_until(table, lambda table: table.last_move > 8 and len(make.prompts(table)) == 1)
    [seat] = make.waiting(table)
    Notice.objects.exclude(user=seat.user, prompt=seat.prompt).filter(table=table).delete()
    if present:
        Seat.objects.filter(pk=seat.pk).update(present_at=timezone.now())
    else:
        Seat.objects.filter(table=table).update(present_at=None)
    Notice.objects.filter(table=table).update(due_at=timezone.now())
    return table, seat.user


def opponent(table, user):
    return next(other for other in make.users(table) if other != user)


def read(mail):
    return plain(f"{mail['Subject']}\n{text_of(mail)}")
