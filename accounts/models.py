import secrets
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from django.conf import settings
from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext, gettext_lazy

from accounts import spelling
from accounts.faces import Face, default_face
from jaliz_site.catalogues import FEMININE, WITH_FEMININE
from jaliz_site.wording import UNKNOWN_ZONE, number

# The end of a sanction that has none, far enough from year 9999 to be shown in any time zone.
FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)
NIGHT = (0, 1, 2, 3, 4, 5, 6, 23)
"""A new account's quiet hours."""
_SET_WITH_THE_NAME = ("name_key", "everyday_key", "look_alike_key", "borrowed_name")
NAME_TAKEN = gettext_lazy("Somebody already has this name, or one that reads the same.")


def _in_force(until: datetime | None) -> bool:
    return until is not None and until > timezone.now()


class Players(auth.UserManager["User"]):
    """The manager of users, which finds them by the key of their name."""

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(name_key=spelling.key(username or ""))

    def get_or_former(self, user_id: int) -> "User":
        """The player with this id, or an unsaved "Former player" if their row is gone."""
        return self.filter(pk=user_id).first() or User(pk=user_id, deleted_at=timezone.now())

    def name_of(self, user_id: int) -> str:
        return self.get_or_former(user_id).name

    def is_name_taken(self, name: str, *, owner: "User | None" = None) -> bool:
        """Whether another player's name reads the same. `owner` may keep the name that they have."""
        if owner and owner.name_key == spelling.key(name):
            return False
        alike = Q(everyday_key=spelling.everyday_key(name)) | Q(look_alike_key=spelling.look_alike_key(name))
        return self.filter(alike).exclude(pk=(owner and owner.pk) or 0).exists()

    def create_superuser(self, username: str, email: str | None = None, *args: Any, **kwargs: Any) -> "User":
        """Create a superuser, refusing a name or an address that would sign in to another account."""
        if "@" in username:
            raise ValidationError("A name cannot have an @ in it.")
        if email and self.filter(email=email.strip().lower()).exists():
            raise ValidationError("Another account has this email address. Give a different one, or none.")
        kwargs.setdefault("quiet_hours", list(NIGHT))
        return super().create_superuser(username, email, *args, **kwargs)


class User(auth.AbstractUser):
    """A player. All that a move needs to know of them is on this one row."""

    username = models.CharField(gettext_lazy("name"), max_length=150, unique=True)
    name_key = models.CharField(max_length=600, unique=True, editable=False)
    everyday_key = models.CharField(max_length=600, db_index=True, editable=False, default="")
    look_alike_key = models.CharField(max_length=600, db_index=True, editable=False, default="")
    borrowed_name = models.CharField(
        max_length=150, blank=True, default="", help_text="The name of the seat that was given to this browser."
    )
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]
    email = models.EmailField(gettext_lazy("email address"), blank=True, db_index=True)

    is_guest = models.BooleanField(default=False)
    name_only = models.BooleanField(default=False, help_text="Joined by a name alone, and has no password yet.")
    guest_seen_at = models.DateTimeField(null=True, blank=True, editable=False, db_index=True)
    deleted_at = models.DateTimeField(null=True, blank=True)
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", help_text="Took over this newcomer's games."
    )
    bot_owner = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="bot_accounts", help_text="Set for a bot account."
    )
    sign_in_epoch = models.PositiveIntegerField(default=0, editable=False, help_text="Raised to end every session.")

    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, blank=True, default="", help_text="Empty until a browser says.")
    feminine = models.BooleanField(default=False, help_text="Addressed as a woman, where the language tells.")
    keys_enabled = models.BooleanField(default=True)
    picture = models.CharField(max_length=16, blank=True, default="", help_text="Of their face. Blank is the default.")
    colour = models.CharField(max_length=16, blank=True, default="", help_text="Of their face. Blank is the default.")
    shows_presence = models.BooleanField(default=True, help_text="Table-mates see when they have the table open.")

    quiet_hours = models.JSONField(default=list, blank=True, help_text="Hours of the local day, 0 to 23.")
    holiday_until = models.DateTimeField(null=True, blank=True)
    auto_holiday = models.BooleanField(default=False)

    mail_off = models.JSONField(default=list, blank=True, help_text="Kinds of notice that are not mailed.")
    verified_address = models.EmailField(blank=True, help_text="The address that its owner last confirmed.")
    refused_address = models.EmailField(blank=True, help_text="An address that its mail server refused for good.")

    muted_until = models.DateTimeField(null=True, blank=True)
    suspended_until = models.DateTimeField(null=True, blank=True)
    suspension_reason = models.TextField(blank=True, help_text="Shown to the player when they try to sign in.")

    objects: ClassVar[Players] = Players()

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.email = self.email.lower()
        if "username" in (kwargs.get("update_fields") or ["username"]):
            self._set_keys()
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = [*kwargs["update_fields"], *_SET_WITH_THE_NAME]
        if self.name_only and self.has_usable_password():
            self.name_only, self.guest_seen_at = False, None
            if kwargs.get("update_fields"):
                kwargs["update_fields"] = [*kwargs["update_fields"], "name_only", "guest_seen_at"]
        super().save(*args, **kwargs)

    def _set_keys(self) -> None:
        self.name_key, self.everyday_key = spelling.key(self.username), spelling.everyday_key(self.username)
        is_chosen = "~" not in self.username  # The site's own placeholders have a tilde.
        self.look_alike_key = spelling.look_alike_key(self.username) if is_chosen else ""
        if is_chosen:
            self.borrowed_name = ""

    def clean(self) -> None:
        super().clean()
        if User.objects.is_name_taken(self.username, owner=self):
            raise ValidationError({"username": NAME_TAKEN})

    @property
    def name(self) -> str:
        """What to call this player, in the reader's language."""
        if self.deleted_at:
            return gettext("Former player %(number)s") % {"number": number(self.pk)}
        if self.is_guest:
            return gettext("Guest %(number)s") % {"number": number(self.pk)}
        if self.is_bot_account:
            # The mark comes first, where a narrow screen cannot cut it off. No name can have a bracket of its own.
            return gettext("[bot] %(name)s") % {"name": self.username}
        return self.own_name

    @property
    def own_name(self) -> str:
        """The name as it was typed, with no mark or translation."""
        return self.borrowed_name or self.username

    @property
    def face(self) -> Face:
        default = default_face(self.pk or 0)
        return Face(self.picture or default.picture, self.colour or default.colour, self.is_bot_account)

    def get_full_name(self) -> str:
        return self.name

    def get_short_name(self) -> str:
        return self.name

    @property
    def is_bot_account(self) -> bool:
        """Whether a player's own program plays this account, through the API."""
        return self.bot_owner_id is not None

    @property
    def is_full_account(self) -> bool:
        """Whether this is a person's account that they can sign in to: no guest, newcomer or bot."""
        return not (self.is_guest or self.name_only or self.is_bot_account)

    @property
    def zone(self) -> ZoneInfo:
        """The player's time zone. While it is not known, times are in UTC and say so."""
        try:
            return ZoneInfo(self.time_zone) if self.time_zone else UNKNOWN_ZONE
        except (ZoneInfoNotFoundError, ValueError, OSError):
            return UNKNOWN_ZONE

    @property
    def reads(self) -> str:
        """The user's language code, or the site's default if theirs is unset or unsupported."""
        return self.language if translation.check_for_language(self.language or None) else settings.LANGUAGE_CODE

    @property
    def translation_code(self) -> str:
        """What to activate to write to this player: their language, or its feminine variant."""
        return self.reads + FEMININE if self.feminine and self.reads in WITH_FEMININE else self.reads

    @property
    def address_verified(self) -> bool:
        return bool(self.email) and self.email == self.verified_address

    @property
    def address_refused(self) -> bool:
        return bool(self.email) and self.email == self.refused_address

    @property
    def gets_mail(self) -> bool:
        return self.address_verified and not self.address_refused

    @property
    def on_holiday(self) -> bool:
        return _in_force(self.holiday_until)

    @property
    def is_muted(self) -> bool:
        return _in_force(self.muted_until)

    @property
    def is_suspended(self) -> bool:
        return _in_force(self.suspended_until)

    def get_session_auth_hash(self) -> str:
        return self._session_hash(settings.SECRET_KEY)

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        return (self._session_hash(secret) for secret in settings.SECRET_KEY_FALLBACKS)

    def _session_hash(self, secret: str | bytes) -> str:
        signed = f"{self.password}:{self.sign_in_epoch}"
        return salted_hmac("accounts.session", signed, secret=secret, algorithm="sha256").hexdigest()


class RateLimitCount(models.Model):
    """How often somebody has done a limited thing in the current window."""

    key = models.CharField(max_length=64, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    resets_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key


def new_token() -> str:
    return secrets.token_urlsafe(18)


def in_two_weeks() -> datetime:
    return timezone.now() + timedelta(weeks=2)


class SentForm(models.Model):
    """The idempotency key of a submitted form, so that a duplicate submission does nothing. See `accounts.once`."""

    key = models.CharField(max_length=64, primary_key=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    answered = models.BooleanField(default=False)
    led_to = models.TextField(blank=True, help_text="The address to which its answer redirected.")

    def __str__(self) -> str:
        return self.key


class SignupLink(models.Model):
    """A link, made by a superuser, that lets people sign up while sign-up is by invitation."""

    token = models.CharField(max_length=32, unique=True, default=new_token, editable=False)
    note = models.CharField(max_length=200, help_text="Whom it is for.")
    uses_left = models.PositiveSmallIntegerField(default=1)
    expires_at = models.DateTimeField(default=in_two_weeks)

    def __str__(self) -> str:
        return self.note

    def get_absolute_url(self) -> str:
        return reverse("signup_link", args=[self.token])

    @property
    def is_usable(self) -> bool:
        return self.uses_left > 0 and _in_force(self.expires_at)


class SignInLink(models.Model):
    """A link that signs in to an account once. See `accounts.sign_in_links`."""

    class Purpose(models.TextChoices):
        DEVICE = "device"
        RECOVERY = "recovery"
        REPEAT = "repeat"

    digest = models.CharField(max_length=64, primary_key=True, help_text="The hash of the link's secret.")
    user = models.ForeignKey(User, models.CASCADE, related_name="sign_in_links")
    purpose = models.CharField(max_length=10, choices=Purpose)
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    session_hash = models.CharField(max_length=64, help_text="Whatever ends the account's sessions ends the link too.")
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Sign-in link ({self.purpose})"


class InvitationOptOut(models.Model):
    """An email address whose owner wants no invitations to tables."""

    digest = models.CharField(max_length=64, primary_key=True, help_text="A keyed hash of the address.")

    def __str__(self) -> str:
        return self.digest


class Letter(models.Model):
    """An account mail (confirm, reset, test) that the mail server has not taken yet."""

    user = models.ForeignKey(User, on_delete=models.CASCADE, related_name="letters")
    address = models.EmailField()
    subject = models.TextField()
    text = models.TextField()
    html = models.TextField()
    token = models.CharField(max_length=32, default=new_token, help_text="Makes the Message-ID.")
    created_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveIntegerField(default=0)
    last_error = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.subject
