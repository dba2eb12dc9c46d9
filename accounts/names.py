"""Players' names: which are allowed, and whom a typed name means."""

import re
import unicodedata
from collections.abc import Iterable

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from accounts import text
from accounts.models import NAME_TAKEN, User
from accounts.spelling import key
from jaliz_site.wording import number

SHORTEST = 2
LONGEST = 24
_PUNCTUATION = " ._-"
# Names that would pass for the site's own voice, or for the names that it gives to guests and former players.
_RESERVED = re.compile(
    "(moderators?|system|jaliz|bot|you|guest|formerplayer"
    "|مدیر|ناظر|جالیز|ربات|شما|مهمان|بازیکنسابق|بازیکنپیشین|مشرف|ضیف|أنت|لاعبسابق)[0-9]*"
)
# Every bot's name has one of these words in it.
_BOT_WORDS = {key(word) for word in ("bot", "ربات", "روبوت", "الروبوت")}


def find(name: str) -> User | None:
    """The player with this name, however it was typed."""
    return User.objects.filter(name_key=key(name).removeprefix("@"), is_guest=False, deleted_at=None).first()


def mentioned(message: str, among: Iterable[User]) -> list[User]:
    """Those whom a message names with @. A name may have spaces, so the longest that fits is meant."""
    by_key = {key(user.username): user for user in among}
    found = []
    for at in re.finditer(r"(?<!\w)@", message):
        rest = message[at.end() : at.end() + 2 * LONGEST]
        ends = [end.start() for end in re.finditer(r"[^\w\u200c]|$", rest)]
        user = next((by_key[name] for end in reversed(ends) if (name := key(rest[:end])) in by_key), None)
        if user and user not in found:
            found.append(user)
    return found


def checked(typed: str, *, owner: User | None = None) -> str:
    """The name as it will be stored, or a ValidationError that says why not. `owner` may keep their own."""
    name = text.clean(unicodedata.normalize("NFKC", typed))
    if len(name) > LONGEST or len(key(name)) < SHORTEST:
        raise ValidationError(
            _("A name has from %(shortest)s to %(longest)s characters."),
            params={"shortest": number(SHORTEST), "longest": number(LONGEST)},
        )
    if not all(_allowed(char) for char in name) or not name[0].isalnum():
        raise ValidationError(
            _("Start with a letter or digit, and use only letters, digits, spaces, dots, dashes and underscores.")
        )
    if _RESERVED.fullmatch(key(name)) or _BOT_WORDS & set(map(key, name.split())):
        raise ValidationError(_("This name is kept for the site's own use. Please choose another."))
    if User.objects.filter(name_key=key(name)).exclude(pk=owner.pk if owner else 0).exists():
        raise ValidationError(NAME_TAKEN)
    return name


def _allowed(char: str) -> bool:
    return char.isalnum() or char in _PUNCTUATION + text.JOINERS or unicodedata.category(char) in ("Mn", "Mc")
