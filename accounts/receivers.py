"""Keeps the player's own row in step with what django-allauth does."""

from typing import Any

from allauth.account.models import EmailAddress
from allauth.account.signals import password_reset, user_logged_in
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import limits, sessions
from accounts.models import User


@receiver(post_save, sender=EmailAddress)
def note_verified_address(instance: EmailAddress, raw: bool, **_: Any) -> None:
    """Copy a confirmed address to the user's row, so that pages and mail know it without a join."""
    if raw:
        return
    user = instance.user
    if instance.verified and (instance.primary or instance.email == user.email):
        user.verified_address = instance.email
    elif instance.email == user.verified_address:
        user.verified_address = ""
    else:
        return
    user.save(update_fields=["verified_address"])


@receiver(password_reset)
def trust_whoever_read_the_reset_mail(user: User, **_: Any) -> None:
    limits.forget("password", user)
    address = EmailAddress.objects.filter(user=user, email=user.email).first()
    if address:
        address.user = user
        address.set_verified()


@receiver(password_reset)
def revoke_access_on_reset(user: User, **_: Any) -> None:
    sessions.revoke_access(user)


@receiver(sessions.access_revoked)
def end_links(user: User, **_: Any) -> None:
    """Revoke the user's sign-in links, and any pending change of email address."""
    user.sign_in_links.all().delete()
    EmailAddress.objects.filter(user=user, verified=False).exclude(email=user.email).delete()


@receiver(user_logged_in)
def keep_first_language(request: HttpRequest, user: User, **_: Any) -> None:
    """Give an account made from the command line the language of its first visit."""
    if not user.language:
        user.language = request.LANGUAGE_CODE
        user.save(update_fields=["language"])
