"""What every section shares: a list that never counts its rows, a page for one row, and that row's actions."""

from collections import defaultdict
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from django.contrib import admin
from django.contrib.admin.views.main import PAGE_VAR, ChangeList
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from accounts import names
from accounts.access import player
from games.moderation.actions import base, catalog
from jaliz_site.integers import whole_number

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LAST_PAGE = 200


class UncountedList(ChangeList):
    """An admin change list that paginates without COUNT: it fetches one extra row to see if there is a next page."""

    def get_ordering(self, request: HttpRequest, queryset: QuerySet[Any]) -> list[Any]:
        return list(queryset.query.order_by) or ["-pk"]

    def get_results(self, request: HttpRequest) -> None:
        page = min(max(self.page_num, 1), LAST_PAGE)
        rows = list(self.queryset[(page - 1) * self.list_per_page :][: self.list_per_page + 1])
        self.result_list = rows[: self.list_per_page]
        self.result_count = len(self.result_list)
        has_next = len(rows) > self.list_per_page and page < LAST_PAGE
        self.next_page = self.get_query_string({PAGE_VAR: page + 1}) if has_next else ""
        self.previous_page = self.get_query_string({PAGE_VAR: page - 1}) if page > 1 else ""


class Filter(admin.SimpleListFilter):
    """A list's filter: a choice of `options`, or a text box if there are none."""

    options: ClassVar[Any] = ()

    def lookups(self, request: HttpRequest, model_admin: Any) -> Any:
        return self.options

    def has_output(self) -> bool:
        return True

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        value = (self.value() or "").replace("\0", "").strip()[:200]
        if self.lookup_choices and value not in dict(self.lookup_choices):
            value = ""
        return self.narrow(queryset, value) if value else self.otherwise(queryset)

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        raise NotImplementedError

    def otherwise(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows


class PlayerFilter(Filter):
    """A filter by a player's name, or by # and an id for a player with no name to type."""

    title, parameter_name = _("Player"), "player"
    column = "player"

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        user_id = whole_number(value[1:]) if value.startswith("#") else getattr(names.find(value), "pk", None)
        return self.of_player(rows, user_id) if user_id else rows.none()

    def of_player(self, rows: QuerySet[Any], user_id: int) -> QuerySet[Any]:
        return rows.filter(**{self.column: user_id})


class TableFilter(Filter):
    title, parameter_name = _("Table number"), "table"
    order = "-pk"

    def narrow(self, rows: QuerySet[Any], value: str) -> QuerySet[Any]:
        return rows.filter(table_id=whole_number(value) or 0).order_by(self.order)


class Section(admin.ModelAdmin):
    heading: ClassVar["StrOrPromise"]
    row_template: ClassVar[str]
    page_template: ClassVar[str] = "admin/one_row.html"
    cards: ClassVar[bool] = False
    """Each row is a panel of its own."""
    moderator_actions: ClassVar[catalog.Actions] = []

    change_list_template = "admin/section.html"
    list_per_page = 30
    show_facets = admin.ShowFacets.NEVER
    actions = None

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allow only our own filters. Django's would take `?seed__startswith=`, and spell out a secret."""
        return any(lookup == getattr(each, "parameter_name", None) for each in self.list_filter)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return UncountedList

    def route(self, name: str) -> str:
        return f"{self.opts.app_label}_{self.opts.model_name}_{name}"

    def get_urls(self) -> list[URLPattern]:
        guard = self.admin_site.admin_view
        return [
            path("", guard(require_safe(self.list_view)), name=self.route("changelist")),
            path("<int:pk>/change/", guard(require_safe(self.page_view)), name=self.route("change")),
            *(
                path(
                    f"<int:pk>/{each.code}/", guard(partial(self.action_view, action=each)), name=self.route(each.code)
                )
                for each in self.moderator_actions
            ),
        ]

    def list_view(self, request: HttpRequest) -> HttpResponse:
        response = self.changelist_view(
            request, {"title": self.heading, "row_template": self.row_template, "cards": self.cards}
        )
        context = getattr(response, "context_data", None) or {}
        if "cl" in context:
            context["rows"] = [self.describe(request, row) for row in context["cl"].result_list]
        return response

    def page_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        row = self.find(request, pk)
        context = {
            **self.admin_site.each_context(request),
            "title": self.label(row),
            "row_template": self.row_template,
            "row": self.describe(request, row),
            **self.page(request, row),
        }
        return TemplateResponse(request, self.page_template, context)

    def action_view(self, request: HttpRequest, pk: int, action: type[base.Action[Any]]) -> HttpResponse:
        row = self.find(request, pk)
        context = {**self.admin_site.each_context(request), "subject": self.label(row), "target": row}
        return base.serve(request, action, row, context, self.after_action(row))

    def find(self, request: HttpRequest, pk: int) -> Any:
        if not self.has_view_permission(request):
            raise PermissionDenied
        return get_object_or_404(self.get_queryset(request), pk=pk)

    def after_action(self, row: Any) -> str:
        return reverse(f"admin:{self.route('change')}", args=[row.pk])

    def label(self, row: Any) -> str:
        return str(self.heading)

    def describe(self, request: HttpRequest, row: Any) -> Any:
        """What `row_template` is given as `row`."""
        return row

    def page(self, request: HttpRequest, row: Any) -> dict[str, Any]:
        return {}


def buttons(request: HttpRequest, actions: catalog.Actions, row: Any) -> list[dict[str, Any]]:
    """The actions that this moderator can take on the row just now."""
    route = f"admin:{row._meta.app_label}_{row._meta.model_name}"
    return [
        {"url": reverse(f"{route}_{each.code}", args=[row.pk]), "title": each.title, "grave": each.grave}
        for each in base.offered(actions, player(request), row)
    ]


def withheld(request: HttpRequest, actions: catalog.Actions, row: Any) -> list[tuple[str, list[str]]]:
    """The actions that apply to the row but that this moderator may not take, grouped by reason."""
    moderator, reasons = player(request), defaultdict(list)
    for action in (each for each in actions if each.suits(row)):
        reason = action.bar(moderator, row) if action.permitted(moderator) else str(_("Your role does not allow this."))
        if reason:
            reasons[reason].append(str(action.title))
    return list(reasons.items())
