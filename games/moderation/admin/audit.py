"""The audit log."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.moderation.actions import catalog
from games.moderation.admin.section import Filter, PlayerFilter, Section, TableFilter
from games.moderation.models import AuditEntry


class ActionFilter(Filter):
    title, parameter_name = _("Action"), "did"
    options = [(code, action.title) for code, action in catalog.BY_CODE.items()]

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(action=value)


class ModeratorFilter(PlayerFilter):
    title, parameter_name, column = _("Moderator"), "moderator", "moderator"


@admin.register(AuditEntry)
class AuditLog(Section):
    heading = _("Audit log")
    row_template = "admin/rows/audit_entry.html"
    list_filter = [ActionFilter, ModeratorFilter, PlayerFilter, TableFilter]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        return AuditEntry.objects.select_related("moderator", "player").prefetch_related("table")
