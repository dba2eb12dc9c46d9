"""Inviting somebody to a table by email address. The mail holds no text of the host's but their name."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import addresses, limits, opt_outs
from accounts.mail import outbox
from accounts.mail.wording import Wording
from accounts.models import User
from games.boards.codes import RefusalCode
from games.models import Notice, Table
from games.rules.contract import Refusal
from games.tables import admission
from games.tables.locking import lock_table
from games.tables.seats.seating import require_host
from jaliz_site import identity
from jaliz_site.wording import name

LONGEST_ADDRESS = 254


def invite(table: int | str, host: User, typed: str, game_name: object) -> str:
    """Mail the table's link, and return the address as it was understood. May raise LimitReached.

    The host is not told whether the address has an account, or whether its owner wants no invitation.
    """
    address = _checked(typed)
    with lock_table(table) as locked:
        require_host(locked, host)
        if len(locked.seats) >= locked.table.size:
            raise Refusal(RefusalCode.FULL)
        if host.is_muted:
            raise Refusal(RefusalCode.MUTED)
        if not host.address_verified:
            raise Refusal(RefusalCode.OWN_ADDRESS_UNCONFIRMED)
        limits.spend("mail_invitation", host)
        limits.spend("mail_invitation_to", address)
        locked.table.invitation_notes.get_or_create(address=address)
        locked.mark_changed()
        owner = addresses.owner(address)
        if not opt_outs.has(address) and not (owner and _refuses(owner, host)):
            language = owner.translation_code if owner else host.reads
            with translation.override(language):
                outbox.post(host, address, _wording(locked.table, host, address, game_name), language=language)
    return address


def _checked(typed: str) -> str:
    address = addresses.tidied(typed[: 2 * LONGEST_ADDRESS])
    try:
        validate_email(address)
    except ValidationError:
        raise Refusal(RefusalCode.BAD_ADDRESS) from None
    if len(address) > LONGEST_ADDRESS:
        raise Refusal(RefusalCode.BAD_ADDRESS)
    return address


def _refuses(owner: User, host: User) -> bool:
    is_off = Notice.Kind.INVITED in owner.mail_off or owner.address_refused or owner.is_suspended
    return is_off or admission.blocked_between(owner, [host.pk])


def _wording(table: Table, host: User, address: str, game_name: object) -> Wording:
    # A mail program would make a link of a name such as "cheap-pills.example".
    facts = {"host": name(host.name.replace(".", " ")), "game": game_name, "site": identity.site_name()}
    return Wording(
        _("%(host)s invites you to a game of %(game)s") % facts,
        _("It is a card game on %(site)s, played in the browser. Everybody moves when they have a moment.") % facts,
        _("See the invitation"),
        settings.SITE_URL + reverse("invitation_link", args=[table.link]),
        _("A player typed your address to send this. If you do not know them, you can ignore it."),
        opt_outs.link(address),
    )
