"""Checks the mail server, by sending a test mail or at least logging in, and the mail that is waiting for it."""

import secrets

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.mail import transport, wording
from accounts.mail.message import message_id
from accounts.models import Letter
from games import health
from games.models import Notice
from jaliz_site.ops.doctor.finding import Finding
from jaliz_site.wording import number


def check_server(recipient: str) -> Finding:
    if settings.MAIL_IS_LOCAL:
        off = _not_set_up()
        return off._replace(remedy=off.to_turn_on) if recipient else off
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        if recipient:
            _send_test(recipient)
        else:
            with transport.connected():
                pass
    except transport.AddressRefused as refusal:
        seen = _("%(server)s refuses %(address)s:") % {"server": server, "address": recipient}
        return Finding("mail", f"{seen} {refusal}", _("Check that address, or try another."))
    except transport.TryLater as trouble:
        seen = _("%(server)s cannot be used:") % {"server": server}
        return Finding("mail", f"{seen} {trouble}", _remedy_for(str(trouble)))
    if recipient:
        sentence = _("A test mail has gone to %(address)s. See that it arrives, and not as spam.")
        return Finding("mail", sentence % {"address": recipient})
    return Finding("mail", f"{server} answers. Add --mail ADDRESS to send a test mail.")


def _not_set_up() -> Finding:
    seen = _("No mail is sent. The site works without it.")
    return Finding("mail", seen, to_turn_on=_("To send mail, set EMAIL_URL and EMAIL_FROM."))


def check_backlog() -> Finding:
    if settings.MAIL_IS_LOCAL:
        return _not_set_up()
    mail = health.report()["mail"]
    counts = {"waiting": number(mail["backlog"]), "failing": number(mail["failing"])}
    seen = _("Waiting: %(waiting)s. Failing: %(failing)s.") % counts
    if mail["ok"]:
        return Finding("mail backlog", seen)
    failed = (rows.filter(due_at__isnull=False).exclude(last_error="") for rows in (Letter.objects, Notice.objects))
    if answer := next((error for rows in failed for error in rows.values_list("last_error", flat=True)[:1]), ""):
        last, retried = _("The last answer:"), _("It is then retried.")
        return Finding("mail backlog", f"{seen} {last} {answer}", f"{_remedy_for(answer)} {retried}")
    late = _("The oldest is %(seconds)s s late.") % {"seconds": number(mail["seconds_late"])}
    return Finding("mail backlog", f"{seen} {late}", _("Start another `jaliz mail`."))


def _send_test(recipient: str) -> None:
    context = {"mail": wording.trial()}
    plain, html = (render_to_string(f"mail/letter.{kind}", context) for kind in ("txt", "html"))
    headers = {"Message-ID": message_id(f"doctor.{secrets.token_hex(12)}")}
    transport.send(recipient, str(context["mail"].subject), plain, html, headers)


def _remedy_for(answer: str) -> str:
    if "auth" in answer.lower() or answer.startswith(("530", "535")):
        return _("Check the name and password in EMAIL_URL, with any @, /, ? or # percent-encoded; use smtp+tls.")
    if answer[:3].isdecimal():
        return _("Ask the mail provider whether this account may send from EMAIL_FROM.")
    if any(word in answer for word in ("SSL", "TLS")):
        return _("Use smtp+tls for port 587 and smtp+ssl for 465, with the host name in the server's certificate.")
    return _("Check the host and port in EMAIL_URL, and that this machine may connect to that port.")
