"""Ready phrases and reactions. They are stored by key, so that each reader gets them in their own language."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import pgettext_lazy

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text


class Phrase(NamedTuple):
    words: "Text"
    emoji: str = ""
    """A reaction shows only this, and its words are for a screen reader."""

    def __str__(self) -> str:
        return self.emoji or str(self.words)


PHRASES = {
    "hello": Phrase(pgettext_lazy("table talk", "Hello!")),
    "luck": Phrase(pgettext_lazy("table talk", "Good luck!")),
    "nice": Phrase(pgettext_lazy("table talk", "Nice one!")),
    "oh_no": Phrase(pgettext_lazy("table talk", "Oh no!")),
    "thanks": Phrase(pgettext_lazy("table talk", "Thank you!")),
    "soon": Phrase(pgettext_lazy("table talk", "Back soon")),
    "good_game": Phrase(pgettext_lazy("table talk", "Good game!")),
    "too_dear": Phrase(pgettext_lazy("table talk", "Too dear!")),
    "for_you": Phrase(pgettext_lazy("table talk", "For you…")),
    "laugh": Phrase(pgettext_lazy("reaction", "Laughter"), "😄"),
    "clap": Phrase(pgettext_lazy("reaction", "Applause"), "👏"),
    "wow": Phrase(pgettext_lazy("reaction", "Surprise"), "😮"),
    "cry": Phrase(pgettext_lazy("reaction", "Tears"), "😭"),
    "please": Phrase(pgettext_lazy("reaction", "Please"), "🙏"),
    "love": Phrase(pgettext_lazy("reaction", "A heart"), "❤️"),
    "nudge": Phrase(pgettext_lazy("table talk", "🔔 We are waiting!")),
    "pleasure": Phrase(pgettext_lazy("table talk", "A pleasure!")),
    "lovely": Phrase(pgettext_lazy("table talk", "Just what I needed!")),
    "hurry": Phrase(pgettext_lazy("table talk", "Last turn, friends!")),
}
GROUPS = {
    "chat": ("laugh", "clap", "wow", "cry", "please", "love", "hello", "luck", "nice", "oh_no", "thanks", "soon"),
    "over": ("good_game", "clap", "laugh", "cry"),
    "offer": ("too_dear", "for_you", "laugh", "please"),
    "reactions": ("laugh", "clap", "wow", "cry"),
}
"""The phrases that are offered in each place."""
OFFERED = frozenset(key for keys in GROUPS.values() for key in keys)
