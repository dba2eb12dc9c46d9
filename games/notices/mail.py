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
from accounts.mail import transport
from accounts.models import User
from games.boards import log
from games.models import Notice, Origin, Seat
from games.notices import unsubscribe, words
from games.notices.owed import QUESTIONS, Kind
from games.notices.standpoint import Standpoint
from games.play import schedule
from games.rules.contract import Prompt
from jaliz_site import wording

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
    Kind.ORDER.value: _("Your standing orders"),
}


class Mail(NamedTuple):
    subject: str
    plain: str
    html: str
    headers: dict[str, str]


def compose(user: User, notices: Sequence[Notice], at: Standpoint | None) -> Mail:
    kinds = {notice.kind for notice in notices}
    kind = next(kind for kind in _HEADLINES if kind in kinds)
    stop_link = unsubscribe.link(user, kind, at.table.pk if at else None)
    with translation.override(user.reads), timezone.override(user.zone):
        news = [said for notice in notices if notice.kind not in QUESTIONS for said in words.news(notice, at)]
        context: dict[str, Any] = {
            "headline": _HEADLINES[kind],
            "title": at.title if at else gettext("Jaliz"),
            "news": list(dict.fromkeys(news)),
            "link": settings.SITE_URL + (at.table.get_absolute_url() if at else reverse("notices")),
            "button": gettext("Go to the table") if at else gettext("Open Jaliz"),
            "stop_link": stop_link,
        }
        if step := next(filter(None, map(words.next_step, notices)), None):
            context |= {"step_link": settings.SITE_URL + step.path, "step": step.label}
        if at and at.seat:
            if kinds.intersection(QUESTIONS):
                context |= _question(at, at.seat)
            if kinds & {*QUESTIONS, Kind.MOVED, Kind.OVER}:
                context |= _what_happened(at, at.seat)
            if Kind.OVER in kinds:
                context["scores"] = sorted((seat for seat in at.seats if seat.rank), key=lambda seat: seat.rank or 0)
        # Mail programs that thread by subject skip a leading part in brackets (RFC 5256), and the rest stays the same.
        subject = f"[{context['headline']}] {context['title']}"
        plain = render_to_string("notices/mail.txt", context).strip() + "\n"
        html = render_to_string("notices/mail.html", context)
    headers = {"List-Unsubscribe": f"<{stop_link}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    if at:
        thread = transport.message_id(f"table.{at.table.code}")
        headers |= {"In-Reply-To": thread, "References": thread}
    return Mail(subject, plain, html, headers)


def _question(at: Standpoint, seat: Seat) -> dict[str, Any]:
    rules, state = at.table.played.rules, at.table.read_state()
    prompt = next(prompt for prompt in rules.waiting_for(state) if prompt.actor == seat.number)
    return {
        "question": at.board.ask(prompt, rules.view(state, seat.number), at.reader),
        "deadline": _deadline(at, seat, prompt),
        "button": gettext("Make my move") if prompt.required else gettext("Go to the table"),
    }


def _deadline(at: Standpoint, seat: Seat, prompt: Prompt) -> str:
    if seat.deadline is None or not schedule.is_timed(at.table, prompt):
        return ""
    if not prompt.required:
        sentence = gettext("You have until %(moment)s (%(zone)s). If you do nothing, you pass.")
    elif schedule.is_automatic(at.table, prompt):
        sentence = gettext("You have until %(moment)s (%(zone)s). After that, a cautious move is made for you.")
    else:
        sentence = gettext("You have until %(moment)s (%(zone)s). After that, the others can have a move made for you.")
    return sentence % {"moment": wording.moment(seat.deadline), "zone": wording.name(zones.label(at.user.zone.key))}


def _what_happened(at: Standpoint, seat: Seat) -> dict[str, Any]:
    """Since the reader's own last move. What an open tab has fetched since then, nobody need have read."""
    entries = [entry for entry in log.entries(at.table) if not entry.undone]
    own = [place for place, entry in enumerate(entries) if (entry.actor, entry.origin) == (seat.number, Origin.PERSON)]
    start = own[-1] + 1 if own else 0
    # Somebody who left in mid-turn, or made the game's last move, is reminded of what they did.
    lines = log.lines(at.table, at.reader, entries[start:]) or log.lines(at.table, at.reader, entries[start - 1 :])
    return {"lines": lines[-MOST_LINES:], "has_earlier": len(lines) > MOST_LINES}
