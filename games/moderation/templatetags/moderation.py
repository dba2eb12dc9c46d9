"""Words for the admin's rows."""

from datetime import timedelta

from django import template
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Table
from games.moderation import watching
from games.moderation.actions import catalog
from games.moderation.models import AuditEntry, Sanction
from games.moderation.rights import Role
from games.tables.summaries import TableSummary
from jaliz_site import wording

register = template.Library()
register.filter("table_label", watching.label)


@register.filter
def table_summary(table: Table) -> TableSummary:
    return TableSummary.of(table)


@register.filter
def action_title(entry: AuditEntry) -> str:
    action = catalog.BY_CODE.get(entry.action)
    return str(action.title) if action else entry.action


@register.filter
def particulars(entry: AuditEntry) -> list[str]:
    """The entry's details, as short phrases."""
    details, said = entry.details, []
    if "seconds" in details:
        said.append(wording.span(timedelta(seconds=details["seconds"])) if details["seconds"] else _("For good"))
    if "move" in details:
        said.append(_("Move %(number)s") % {"number": wording.number(details["move"])})
    if "to" in details and (person := User.objects.filter(pk=details["to"]).first()):
        said.append(_("New player: %(name)s") % {"name": wording.name(person.name)})
    if "was" in details:
        said.append(_("From %(was)s to %(name)s") % {key: wording.name(details[key]) for key in ("was", "name")})
    if "text" in details:
        said.append(wording.name(details["text"]))
    if "role" in details:
        said.append(str(Role(details["role"]).label))
    if "sanction" in details:
        said.append(str(Sanction.Kind(details["sanction"]).label))
    if report := details.get("report") or details.get("settled"):
        said.append(_("Report %(number)s") % {"number": wording.number(report)})
    return said
