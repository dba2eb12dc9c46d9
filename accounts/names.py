"""Players' names: which are allowed, and whom a typed name means."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import accumulate

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts import text
from accounts.models import NAME_TAKEN, User
from accounts.spelling import APOSTROPHES, LONGEST_TYPED, everyday_key, key, look_alike_key
from jaliz_site.wording import number

SHORTEST = 2
LONGEST = 24
_PUNCTUATION = " ._-" + APOSTROPHES
# Names that would pass for the site's own voice, or for the names that it gives to guests and former players.
_RESERVED = re.compile(
    "(moderators?|system|jaliz|bot|you|guest|formerplayer"
    "|مدیر|ناظر|جالیز|ربات|شما|مهمان|بازیکنسابق|بازیکنپیشین|مشرف|ضیف|انت|لاعبسابق)[0-9]*"
)
# Every bot's name has one of these words in it.
_BOT_WORDS = {everyday_key(word) for word in ("bot", "ربات", "روبوت", "الروبوت")}


def find(name: str) -> User | None:
    """The player with this name, however it was typed. If two names fit, only the careful spelling finds one."""
    players, name = User.objects.filter(is_guest=False, deleted_at=None), name.rpartition("]")[2]  # As in "[bot] Ava".
    return _meant(name, players.filter(everyday_key=everyday_key(name).removeprefix("@")))


def borrowers(name_key: str, among: QuerySet[User]) -> list[User]:
    """The users whose `borrowed_name` has this `everyday_key`."""
    return [user for user in among.exclude(borrowed_name="") if everyday_key(user.own_name) == name_key]


def find_borrower(name: str, among: QuerySet[User]) -> User | None:
    """Like `find`, but by `borrowed_name`."""
    return _meant(name, borrowers(everyday_key(name).removeprefix("@"), among))


def _meant(typed: str, alike: Iterable[User]) -> User | None:
    """Pick among users with similar names: the exact match, else the only candidate, else None."""
    alike = list(alike)
    exact = [user for user in alike if key(user.own_name) == key(typed).removeprefix("@")]
    return (exact or alike)[0] if exact or len(alike) == 1 else None


def mentioned(message: str, among: Iterable[User]) -> list[User]:
    """Those whom a message names with @. A name may have spaces, so the longest that fits is meant."""
    keyed, found = [(everyday_key(user.own_name), user) for user in among], []
    for sign in re.finditer(r"(?<!\w)@(?=\w)", message):
        user = _named_at_start(message[sign.end() : sign.end() + 2 * LONGEST], keyed)
        if user and user not in found:
            found.append(user)
    return found


def _named_at_start(words: str, keyed: list[tuple[str, User]]) -> User | None:
    """The player with the longest name that these words begin with."""
    named = None
    # A vowel mark is part of its word, though `\w` does not match it.
    for end in re.finditer(r"[^\w\u200c\u064b-\u065f]|$", words):
        typed = words[: end.start()]
        start = everyday_key(typed)
        keyed = [(name, user) for name, user in keyed if name.startswith(start)]
        if not keyed:
            break
        named = _meant(typed, (user for name, user in keyed if name == start and _spells(typed, user))) or named
    return named


def _spells(typed: str, user: User) -> bool:
    """Whether the typed words are the user's name, and not a shorter name followed by another word.

    "Sam I" is not Sami. In Arabic script, though, people write one name with and without spaces.
    """
    return _word_ends(typed) <= _word_ends(user.own_name) or "ARABIC" in unicodedata.name(key(user.own_name)[0], "")


def _word_ends(name: str) -> set[int]:
    return set(accumulate(len(everyday_key(word)) for word in name.replace("\u200c", " ").split()))


def checked(typed: str, *, owner: User | None = None) -> str:
    """The name as it will be stored, or a ValidationError that says why not. `owner` may keep their own."""
    name = text.clean(unicodedata.normalize("NFKC", typed)) if len(typed) <= LONGEST_TYPED else ""
    if len(name) > LONGEST or len(key(name)) < SHORTEST:
        raise ValidationError(
            _("A name has from %(shortest)s to %(longest)s characters."),
            params={"shortest": number(SHORTEST), "longest": number(LONGEST)},
        )
    if not all(_allowed(char) for char in name) or not name[0].isalnum():
        raise ValidationError(
            _("Start with a letter or digit, and use only letters, digits, spaces, dots, dashes and apostrophes.")
        )
    if any(_is_reserved(name, fold) for fold in (everyday_key, look_alike_key)):
        raise ValidationError(_("This name is kept for the site's own use. Please choose another."))
    if User.objects.is_name_taken(name, owner=owner):
        raise ValidationError(NAME_TAKEN)
    return name


def _is_reserved(name: str, fold: Callable[[str], str]) -> bool:
    return bool(_RESERVED.fullmatch(fold(name)) or _BOT_WORDS & set(map(fold, name.split())))


def _allowed(char: str) -> bool:
    return char.isalnum() or char in _PUNCTUATION + text.JOINERS or unicodedata.category(char) in ("Mn", "Mc")
