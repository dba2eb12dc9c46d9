"""Idempotent form submission: a form acts once, however often a double click or a slow phone sends it.

`{% once %}` gives a form a one-time id. Moves, chat and the moderators' actions store theirs with what they change.
"""

import hashlib
import time
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils import timezone
from django_htmx.http import HttpResponseClientRedirect

from accounts.models import SentForm
from jaliz_site.htmx import is_htmx

FIELD = "form_id"
KEPT_FOR = timedelta(days=1)
PATIENCE_SECONDS = 3
"""How long a duplicate submission waits for the original's response."""


class OnceMiddleware:
    """Gives a duplicate POST the same redirect as the original. A form that was rejected may be submitted again."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if key := getattr(request, "sent_form_key", ""):
            _note_answer(request, key, response)
        return response

    def process_view(self, request: HttpRequest, *args: Any) -> HttpResponse | None:
        if request.method != "POST" or not request.POST.get(FIELD):
            return None
        key, give_up = _key(request), time.monotonic() + PATIENCE_SECONDS
        while not _is_first(key):
            sent = SentForm.objects.filter(key=key).first()
            if sent and (sent.answered or time.monotonic() > give_up):
                return _same_answer(request, sent.led_to)
            time.sleep(0.05)
        vars(request)["sent_form_key"] = key
        return None


def tidy() -> None:
    SentForm.objects.filter(sent_at__lt=timezone.now() - KEPT_FOR).delete()


def _key(request: HttpRequest) -> str:
    """The idempotency key: a hash of the user, path and form fields, without passwords or the CSRF token."""
    said = sorted(item for item in request.POST.lists() if "password" not in item[0] and "csrf" not in item[0])
    return hashlib.sha256(ascii((request.user.pk, request.path, said)).encode()).hexdigest()


def _is_first(key: str) -> bool:
    try:
        with transaction.atomic():
            SentForm.objects.create(key=key)
    except IntegrityError:
        return False
    return True


def _note_answer(request: HttpRequest, key: str, response: HttpResponse) -> None:
    led_to = response.get("Location") or response.get("HX-Redirect") or ""
    # A whole page in answer to a form is that form again, with its errors.
    acted = response.status_code < 400 and (led_to or is_htmx(request))
    if acted and not led_to.startswith(reverse("account_login")):
        SentForm.objects.filter(key=key).update(answered=True, led_to=led_to)
    else:
        SentForm.objects.filter(key=key).delete()


def _same_answer(request: HttpRequest, led_to: str) -> HttpResponse:
    if is_htmx(request):
        return HttpResponseClientRedirect(led_to) if led_to else HttpResponse(status=204)
    return HttpResponseRedirect(led_to or reverse("home"), status=303)
