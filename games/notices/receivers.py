"""Signal receivers: dispatch new notices, and unlink channels on sign-out, revoked access or account deletion."""

from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import personal, sessions
from accounts.models import User
from games.models import Delivery, Notice
from games.notices import linking
from jaliz_site import queues


@receiver(post_save, sender=Notice)
@receiver(post_save, sender=Delivery)
def dispatch_soon(created: bool, **_: Any) -> None:
    """Enqueue a new notice's dispatch. `bulk_create` sends no signal: its caller enqueues, or the sweep finds it."""
    if created:
        queues.enqueue_debounced("games.notices.tasks.dispatch")


@receiver(user_logged_out)
def unlink_this_browser(request: HttpRequest, user: User | None, **_: Any) -> None:
    """Whoever uses the browser next must not see the player's notices."""
    if user and (channel_id := request.session.get(linking.THIS_DEVICE)):
        user.channels.filter(pk=channel_id).delete()


@receiver(sessions.access_revoked)
def revoke_channels(user: User, **_: Any) -> None:
    linking.revoke_own_channels(user)


@receiver(personal.leaving)
def unlink_all(user: User, **_: Any) -> None:
    user.channels.all().delete()


@receiver(personal.exporting)
def export(user: User, **_: Any) -> dict[str, Any]:
    """The user's channels for their data export, without the addresses, which would let any reader post there."""
    shown = ("service", "label", "group", "kinds_off", "created_at", "sent_at", "off_reason")
    return {"channels": list(user.channels.order_by("pk").values(*shown))}
