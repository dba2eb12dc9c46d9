"""The short message that a channel carries, worded from the table as it stands. The caller sets the language."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Notice, Seat, Table
from games.notices import kinds, mail
from games.notices.channels.contract import LONGEST_LIFE, ChannelMessage
from games.notices.kinds import KINDS, QUESTIONS, Kind
from games.notices.recipient import Recipient
from jaliz_site import identity, wording

MOST_LINES = 6
LEAST_SECONDS_TO_LIVE = 600


def for_player(
    user: User, notices: Sequence[Notice], recipient: Recipient | None, *, is_private: bool
) -> ChannelMessage:
    """Build a player's message. On a channel that is not private, it names them and omits their seat's secrets."""
    lines, life = [], LONGEST_LIFE.total_seconds()
    if not is_private:
        lines.append(_("For %(name)s.") % {"name": wording.name(user.name)})
    if recipient and recipient.seat and any(notice.kind in QUESTIONS for notice in notices):
        asked = mail.question(recipient, recipient.seat)
        lines += [asked["question"] if is_private else "", asked["deadline"]]
        if recipient.seat.deadline:
            life = min(life, (recipient.seat.deadline - timezone.now()).total_seconds())
    told = (each for each in notices if is_private or not KINDS[each.kind].is_private)
    news = list(dict.fromkeys(said for notice in told for said in kinds.sentences(notice, recipient)))
    step = kinds.first_link(notices)
    return ChannelMessage(
        headline=kinds.headline(notices),
        title=recipient.title if recipient else identity.site_name(),
        lines=[line for line in lines + news[-MOST_LINES:] if line],
        path=(recipient and recipient.address) or (step.path if step else reverse("notices")),
        seconds_to_live=max(int(life), LEAST_SECONDS_TO_LIVE),
    )


def for_group(table: Table, seats: Sequence[Seat], notices: Sequence[Notice]) -> ChannelMessage:
    """Whom the game waits for, or its result, as a spectator would be told."""
    spectator = spectator_of(table, seats)
    if result := next((notice for notice in notices if notice.kind == Kind.OVER), None):
        placed = sorted((seat for seat in seats if seat.place), key=lambda seat: seat.place or 0)
        lines = kinds.sentences(result, spectator) + [_score(seat) for seat in placed]
        return ChannelMessage(_("Game over"), spectator.title, lines, table.get_absolute_url())
    called = {notice.user_id for notice in notices}
    names = wording.listed([wording.name(seat.name) for seat in seats if seat.user_id in called])
    asked = {notice.kind for notice in notices}
    if asked == {Kind.OFFERS}:
        headline = _("Offers wanted from %(names)s")
    else:
        headline = _("Turn: %(names)s") if Kind.TURN in asked else _("An event waits for %(names)s")
    return ChannelMessage(headline % {"names": names}, spectator.title, [], table.get_absolute_url())


def spectator_of(table: Table, seats: Sequence[Seat]) -> Recipient:
    """A recipient with no seat, to whom the table's address is given."""
    spectator = Recipient(User(pk=0), table, seats)
    spectator.address = table.get_absolute_url()
    return spectator


def _score(seat: Seat) -> str:
    return _("%(place)s. %(name)s: %(score)s") % {
        "place": wording.number(seat.place or 0),
        "name": wording.name(seat.name),
        "score": wording.number(seat.score or 0),
    }
