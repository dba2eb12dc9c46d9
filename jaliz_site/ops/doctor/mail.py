"""Checks the mail server, by sending a test mail or at least logging in, and the mail that is waiting for it."""

import secrets
from collections.abc import Iterator

from django.conf import settings
from django.template.loader import render_to_string

from accounts.mail import transport, wording
from accounts.mail.message import message_id
from accounts.models import Letter
from games import health
from games.models import Notice
from jaliz_site.ops.doctor.finding import Finding


def check_server(recipient: str) -> Iterator[Finding]:
    if settings.MAIL_IS_LOCAL:
        seen = f"No mail is sent: it is printed, and kept in {settings.EMAIL_FILE_PATH}."
        # That is as it should be for a site on one's own desk.
        is_public = settings.SITE_URL.startswith("https:")
        yield Finding("mail", seen, "Set EMAIL_URL and EMAIL_FROM." if recipient or is_public else "")
        return
    server = f"{settings.EMAIL_HOST}:{settings.EMAIL_PORT}"
    try:
        if recipient:
            _send_test(recipient)
        else:
            with transport.connected():
                pass
    except transport.AddressRefused as refusal:
        yield Finding("mail", f"{server} refuses {recipient}: {refusal}", "Check that address, or try another.")
    except transport.TryLater as trouble:
        yield Finding("mail", f"{server} cannot be used: {trouble}", _remedy_for(str(trouble)))
    else:
        if recipient:
            yield Finding("mail", f"{server} took a test mail for {recipient}. See that it arrives, and not as spam.")
        else:
            yield Finding("mail", f"{server} answers. Add --mail ADDRESS to send a test mail.")


def check_backlog() -> Iterator[Finding]:
    mail = health.report()["mail"]
    seen = f"Waiting: {mail['backlog']}. Failing: {mail['failing']}."
    if mail["ok"]:
        yield Finding("mail backlog", seen)
        return
    failed = (rows.filter(due_at__isnull=False).exclude(last_error="") for rows in (Letter.objects, Notice.objects))
    if answer := next((error for rows in failed for error in rows.values_list("last_error", flat=True)[:1]), ""):
        yield Finding("mail backlog", f"{seen} The last answer: {answer}", f"{_remedy_for(answer)} It is then retried.")
    else:
        yield Finding(
            "mail backlog", f"{seen} The oldest is {mail['seconds_late']} s late.", "Start another `jaliz mail`."
        )


def _send_test(recipient: str) -> None:
    context = {"mail": wording.trial()}
    plain, html = (render_to_string(f"mail/letter.{kind}", context) for kind in ("txt", "html"))
    headers = {"Message-ID": message_id(f"doctor.{secrets.token_hex(12)}")}
    transport.send(recipient, str(context["mail"].subject), plain, html, headers)


def _remedy_for(answer: str) -> str:
    if "auth" in answer.lower() or answer.startswith(("530", "535")):
        return "Put the right name and password in EMAIL_URL, with any @, /, ? or # percent-encoded, and use smtp+tls."
    if answer[:3].isdecimal():
        return "Ask the mail provider whether this account may send from EMAIL_FROM."
    if any(word in answer for word in ("SSL", "TLS")):
        return "Use smtp+tls for port 587 and smtp+ssl for 465, with the host name that the server's certificate has."
    return "Check the host and port in EMAIL_URL, and that this machine may connect to that port."
