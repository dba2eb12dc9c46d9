"""One mail about one table, worded from the table as it stands and from what its reader may know."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts import zones
from accounts.mail.message import message_id
from accounts.models import User
from games.models import Notice, Origin, Seat
from games.notices import league, moderator, unsubscribe, words
from games.notices.owed import QUESTIONS, Kind
from games.notices.recipient import Recipient
from games.rules.contract import Prompt
from games.tables.clocks import timing
from games.tables.history import log
from games.tables.summaries import SeatSummary
from jaliz_site import identity, wording

MOST_LINES = 12

# A mail with several notices takes the headline that comes first here.
_HEADLINES = {
    Kind.OVER.value: _("Game over"),
    Kind.REMINDER.value: _("Your time is running out"),
    Kind.TURN.value: _("Your turn"),
    Kind.EVENT.value: _("An event needs you"),
    Kind.OFFERS.value: _("Offers wanted"),
    Kind.MODERATOR.value: _("From a moderator"),
    Kind.MOVED.value: _("A move was made for you"),
    Kind.INVITED.value: _("You are invited"),
    Kind.STARTED.value: _("Game started"),
    Kind.MENTION.value: _("A message for you"),
    Kind.TABLE.value: _("News of your table"),
    Kind.ACCOUNT.value: _("Your account"),
    Kind.LEAGUE.value: _("News of a season, or of my search for a game"),
    Kind.CHANNEL.value: _("We cannot reach you"),
    Kind.ORDER.value: _("Your standing orders"),
}


class Mail(NamedTuple):
    subject: str
    plain: str
    html: str
    headers: dict[str, str]


def compose(user: User, notices: Sequence[Notice], recipient: Recipient | None) -> Mail:
    kinds = {notice.kind for notice in notices}
    kind = _leading_kind(notices)
    stop_link = unsubscribe.link(user, kind, recipient.table.pk if recipient else None)
    address = recipient.address if recipient else ""
    with translation.override(user.translation_code), timezone.override(user.zone):
        news = [said for notice in notices if notice.kind not in QUESTIONS for said in words.news(notice, recipient)]
        context: dict[str, Any] = {
            "headline": headline(notices),
            "title": recipient.title if recipient else identity.site_name(),
            "news": list(dict.fromkeys(news)),
            "link": settings.SITE_URL + (address or reverse("notices")),
            "button": gettext("Go to the table") if address else gettext("Open the site"),
            "stop_link": stop_link,
        }
        if step := next(filter(None, map(words.next_step, notices)), None):
            context |= {"step_link": settings.SITE_URL + step.path, "step": step.label}
        if recipient and recipient.seat:
            if kinds.intersection(QUESTIONS):
                context |= question(recipient, recipient.seat)
            if kinds & {*QUESTIONS, Kind.MOVED, Kind.OVER}:
                context |= _what_happened(recipient, recipient.seat)
            if Kind.OVER in kinds:
                context["scores"] = sorted(
                    (SeatSummary.of(seat) for seat in recipient.seats if seat.place), key=lambda seat: seat.place or 0
                )
        # Mail programs that thread by subject skip a leading part in brackets (RFC 5256), and the rest stays the same.
        subject = f"[{context['headline']}] {context['title']}"
        plain = render_to_string("notices/mail.txt", context).strip() + "\n"
        html = render_to_string("notices/mail.html", context)
    headers = {"List-Unsubscribe": f"<{stop_link}>"}
    if stop_link.startswith("https:"):  # RFC 8058 allows one-click only over HTTPS.
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    if recipient:
        thread = message_id(f"table.{recipient.table.code}")
        headers |= {"In-Reply-To": thread, "References": thread}
    return Mail(subject, plain, html, headers)


def _leading_kind(notices: Sequence[Notice]) -> str:
    return next(kind for kind in _HEADLINES if any(notice.kind == kind for notice in notices))


def headline(notices: Sequence[Notice]) -> str:
    kind = _leading_kind(notices)
    if kind == Kind.LEAGUE:
        return league.headline([notice for notice in notices if notice.kind == kind][-1].details)
    if kind != Kind.MODERATOR:
        return str(_HEADLINES[kind])
    # A granted appeal, say, comes before the lifting that follows from it.
    return moderator.headline(next(notice for notice in notices if notice.kind == kind).details)


def question(recipient: Recipient, seat: Seat) -> dict[str, Any]:
    rules, state = recipient.table.played.rules, recipient.table.read_state()
    prompt = next(prompt for prompt in rules.waiting_for(state) if prompt.actor == seat.number)
    return {
        "question": recipient.board.ask(prompt, rules.view(state, seat.number), recipient.reader),
        "deadline": _deadline(recipient, seat, prompt),
        "button": gettext("Make my move") if prompt.required else gettext("Go to the table"),
    }


def _deadline(recipient: Recipient, seat: Seat, prompt: Prompt) -> str:
    if seat.deadline is None or not timing.is_timed(recipient.table, prompt):
        return ""
    if not prompt.required:
        sentence = gettext("You have until %(moment)s (%(zone)s). If you do nothing, you pass.")
    elif timing.is_automatic(recipient.table, prompt):
        sentence = gettext("You have until %(moment)s (%(zone)s). After that, a cautious move is made for you.")
    else:
        sentence = gettext("You have until %(moment)s (%(zone)s). After that, the others can have a move made for you.")
    return sentence % {
        "moment": wording.moment(seat.deadline),
        "zone": wording.name(zones.label(recipient.user.zone.key)),
    }


def _what_happened(recipient: Recipient, seat: Seat) -> dict[str, Any]:
    """The log since the reader's own last move. An open tab may have fetched some of it, unread."""
    entries = [entry for entry in log.entries(recipient.table) if not entry.undone]
    own = [place for place, entry in enumerate(entries) if (entry.actor, entry.origin) == (seat.number, Origin.PERSON)]
    start = own[-1] + 1 if own else 0
    # Somebody who left in mid-turn, or made the game's last move, is reminded of what they did.
    lines = log.lines(recipient.table, recipient.reader, entries[start:]) or log.lines(
        recipient.table, recipient.reader, entries[start - 1 :]
    )
    return {"lines": lines[-MOST_LINES:], "has_earlier": len(lines) > MOST_LINES}
