"""Each kind of notice, declared once. A new one is a member of `Notice.Kind` and an entry in `KINDS`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Notice
from games.notices import channel_words, league, moderator, site_trouble, staleness, words
from games.notices.recipient import Recipient
from games.notices.words import Link

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Text

Kind = Notice.Kind
Details = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class Declaration:
    """How one kind of notice is worded and sent. Its functions get a `Recipient`, or None if it has no table."""

    headline: "Text | Callable[[Details], str]"
    sentences: Callable[[Notice, Any], list[str]] | None = None
    """None for a question, which the game's board words."""
    link: Callable[[Details], Link | None] = lambda details: None
    """A page that the notice leads to, other than its table."""
    switch: "Text"
    """The label of the checkbox that turns it off. Empty if it cannot be, and is not mailed as a notice."""
    group_switch: "Text" = ""
    """The same for a table's chat group, if groups are told."""
    wait: timedelta | None = None
    """The batching delay: how long it waits for other notices to share its message."""
    is_current: Callable[[Notice, Any], bool] = lambda notice, recipient: True
    """Whether it is still worth sending."""
    is_private: bool = False
    """Its sentences are left out of a channel that others may read."""
    is_counted: bool = True
    """While unread, it counts in the menu's badge."""
    is_shown_at_table: bool = False
    """The table's page shows it, since the log does not."""
    always_arrives: bool = False
    """It is sent to a suspended player too, and about a table whose notices are off."""

    @property
    def is_question(self) -> bool:
        return self.sentences is None


# A message with several notices takes the headline that comes first here.
KINDS: dict[str, Declaration] = {
    Kind.OVER: Declaration(
        headline=_("Game over"),
        sentences=words.game_over,
        switch=_("A game is over"),
        group_switch=_("The result"),
        is_current=staleness.is_same_epoch,
        is_counted=False,
    ),
    Kind.REMINDER: Declaration(
        headline=_("Your time is running out"),
        switch=_("My time is running out"),
        is_current=lambda notice, to: bool(to.table.pace_hours) and staleness.is_unanswered(notice, to),
        is_counted=False,
    ),
    Kind.NUDGE: Declaration(
        headline=_("Your friends are waiting"),
        sentences=words.nudge,
        switch=_("Somebody nudges me"),
        is_current=staleness.is_unanswered,
        is_counted=False,
    ),
    Kind.TURN: Declaration(
        headline=_("Your turn"),
        switch=_("It is my turn"),
        group_switch=_("Whose turn it is"),
        is_current=staleness.is_unanswered,
        is_counted=False,
    ),
    Kind.EVENT: Declaration(
        headline=_("An event needs you"),
        switch=_("An event card needs my answer"),
        group_switch=_("An event card waits for a player"),
        is_current=staleness.is_unanswered,
        is_counted=False,
    ),
    Kind.OFFERS: Declaration(
        headline=_("Offers wanted"),
        switch=_("A seller waits for my offers"),
        group_switch=_("A player calls for offers"),
        is_current=staleness.is_unanswered,
        is_counted=False,
    ),
    Kind.MODERATOR: Declaration(
        headline=moderator.headline,
        sentences=lambda notice, to: moderator.sentences(notice.details),
        link=moderator.link,
        switch=_("A moderator writes to me"),
        is_private=True,
        is_shown_at_table=True,
        always_arrives=True,
    ),
    Kind.MOVED: Declaration(
        headline=_("A move was made for you"),
        sentences=lambda notice, to: [gettext("Your time ran out, so a cautious move was made for you.")],
        switch=_("A move was made for me"),
        wait=timedelta(minutes=1),
        is_current=staleness.is_fresh_news,
    ),
    Kind.INVITED: Declaration(
        headline=_("You are invited"),
        sentences=words.invitation,
        switch=_("I am invited to a table"),
        is_current=lambda notice, to: to.table.invitations.filter(user=to.user).exists(),
    ),
    Kind.REMATCH: Declaration(
        headline=_("Everybody has answered"),
        sentences=lambda notice, to: [gettext("You can start the rematch, with a bot in each empty seat.")],
        switch=_("Everybody has answered my rematch"),
        is_current=lambda notice, to: to.table.started_at is None and not to.table.is_over,
    ),
    Kind.STARTED: Declaration(
        headline=_("Game started"),
        sentences=lambda notice, to: [gettext("The game has started.")],
        switch=_("A game starts"),
        wait=timedelta(minutes=1),
        is_current=staleness.has_not_played_yet,
        is_counted=False,
    ),
    Kind.MENTION: Declaration(
        headline=_("A message for you"),
        sentences=words.mention,
        switch=_("Somebody names me in a chat"),
        wait=timedelta(minutes=2),
        is_current=lambda notice, to: not notice.read_at and words.mentioning_message(notice) is not None,
        is_private=True,
    ),
    Kind.TABLE: Declaration(
        headline=_("News of your table"),
        sentences=words.remark,
        switch=_("A table has news, such as a pause"),
        wait=timedelta(minutes=1),
        is_current=staleness.remark_holds,
    ),
    Kind.ACCOUNT: Declaration(
        headline=_("Your account"),
        sentences=words.sign_in_link,
        link=lambda details: Link(reverse("account_sign_out_everywhere"), gettext("Sign out everywhere")),
        switch="",
        is_current=staleness.is_unread,
        is_private=True,
        always_arrives=True,
    ),
    Kind.SITE: Declaration(
        headline=site_trouble.HEADLINE,
        sentences=lambda notice, to: [str(site_trouble.SENTENCES[notice.details["trouble"]])],
        link=lambda details: Link(reverse("owner"), str(site_trouble.BUTTON)),
        switch="",
        is_current=staleness.is_unread,
    ),
    Kind.LEAGUE: Declaration(
        headline=league.headline,
        sentences=lambda notice, to: league.sentences(notice.details),
        link=league.link,
        switch=_("News of a season, or of my search for a game"),
        is_current=staleness.is_unread,
    ),
    Kind.CHANNEL: Declaration(
        headline=_("We cannot reach you"),
        sentences=lambda notice, to: channel_words.sentences(notice.details),
        link=lambda details: Link(details["page"], gettext("Link it again")),
        switch=_("A way of reaching me stops working"),
        is_current=staleness.channel_still_fails,
        always_arrives=True,
    ),
    Kind.ORDER: Declaration(
        headline=_("Your standing orders"),
        sentences=words.order_note,
        switch=_("One of my standing orders fires or stops"),
        # An order may fire on every turn, and its whole point is that its owner need not look.
        wait=timedelta(hours=12),
        is_current=staleness.is_fresh_news,
        is_private=True,
        is_shown_at_table=True,
    ),
}

QUESTIONS = frozenset(kind for kind, declared in KINDS.items() if declared.is_question)
COUNTED = tuple(kind for kind, declared in KINDS.items() if declared.is_counted)
SWITCHES = {str(kind): KINDS[kind].switch for kind in Kind if KINDS[kind].switch}
GROUP_SWITCHES = {str(kind): KINDS[kind].group_switch for kind in Kind if KINDS[kind].group_switch}


def sentences(notice: Notice, recipient: Recipient | None) -> list[str]:
    """The notice in its reader's words. A question has none."""
    word = KINDS[notice.kind].sentences
    said = word(notice, recipient) if word else []
    return [*said, gettext("The game has since gone back to before that.")] if notice.details.get("undone") else said


def first_link(notices: Sequence[Notice]) -> Link | None:
    return next(filter(None, (KINDS[notice.kind].link(notice.details) for notice in notices)), None)


def leading(notices: Sequence[Notice]) -> Notice:
    """The notice that gives a message its headline: the earliest of the first kind in `KINDS` (a season's latest)."""
    kind = min((notice.kind for notice in notices), key=list(KINDS).index)
    alike = [notice for notice in notices if notice.kind == kind]
    return alike[-1] if kind == Kind.LEAGUE else alike[0]


def headline(notices: Sequence[Notice]) -> str:
    notice = leading(notices)
    declared = KINDS[notice.kind].headline
    return declared(notice.details) if callable(declared) else str(declared)
