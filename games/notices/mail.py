"""One mail about one table, worded from the table as it stands and from what its reader may know."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext

from accounts import zones
from accounts.mail.message import message_id
from accounts.models import User
from games.models import Notice, Origin, Seat
from games.notices import kinds, unsubscribe
from games.notices.kinds import QUESTIONS, Kind
from games.notices.recipient import Recipient
from games.rules.contract import Prompt
from games.tables.clocks import timing
from games.tables.history import log
from games.tables.results import verdict
from jaliz_site import identity, wording

MOST_LINES = 12


class Mail(NamedTuple):
    subject: str
    plain: str
    html: str
    headers: dict[str, str]


def compose(user: User, notices: Sequence[Notice], recipient: Recipient | None) -> Mail:
    included = {notice.kind for notice in notices}
    stop_link = unsubscribe.link(user, kinds.leading(notices).kind, recipient.table.pk if recipient else None)
    address = recipient.address if recipient else ""
    with translation.override(user.translation_code), timezone.override(user.zone):
        news = [said for notice in notices for said in kinds.sentences(notice, recipient)]
        context: dict[str, Any] = {
            "headline": kinds.headline(notices),
            "title": recipient.title if recipient else identity.site_name(),
            "news": list(dict.fromkeys(news)),
            "link": settings.SITE_URL + (address or reverse("notices")),
            "button": gettext("Go to the table") if address else gettext("Open the site"),
            "stop_link": stop_link,
        }
        if step := kinds.first_link(notices):
            context |= {"step_link": settings.SITE_URL + step.path, "step": step.label}
        if recipient and recipient.seat:
            if included & QUESTIONS:
                context |= question(recipient, recipient.seat)
            if included & {*QUESTIONS, Kind.MOVED, Kind.OVER}:
                context |= _what_happened(recipient, recipient.seat)
            if Kind.OVER in included:
                context["scores"] = verdict.rows(recipient.table, recipient.seats)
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
    # The sentence names the zone, so the time must not add "UTC" as it does for a reader whose zone is unknown.
    with timezone.override(zone := recipient.user.zone.key):
        return sentence % {"moment": wording.moment(seat.deadline), "zone": wording.name(zones.label(zone))}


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
