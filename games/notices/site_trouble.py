"""The words of a notice that tells the site's owner of trouble."""

from enum import StrEnum

from django.utils.translation import gettext_lazy as _


class Trouble(StrEnum):
    BACKUP = "backup"
    DISK = "disk"
    HEALTH = "health"


HEADLINE = _("Your site needs you")
BUTTON = _("See what to do")
SENTENCES = {
    Trouble.BACKUP: _("Last night's backup failed."),
    Trouble.DISK: _("The server's disk is nearly full."),
    Trouble.HEALTH: _("A part of the site has not been working for a while."),
}
