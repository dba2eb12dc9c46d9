"""The admin site: its first page, its sections, and the actions on the whole site."""

from functools import partial
from typing import Any

from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import admin
from django.contrib.admin.forms import AdminAuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path, reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from accounts.access import is_own_path, player
from games.moderation import attention
from games.moderation.actions import base, catalog

SECTIONS = [
    ("moderation", "report", _("Reports")),
    ("moderation", "appeal", _("Appeals")),
    ("games", "table", _("Tables")),
    ("games", "seat", _("Seats")),
    ("games", "move", _("Moves")),
    ("games", "club", _("Clubs")),
    ("accounts", "user", _("Players")),
    ("moderation", "auditentry", _("Audit log")),
    ("accounts", "signuplink", _("Sign-up links")),
]

# These would look up any row for any member of staff, or change a password past the site's rate limits.
_UNUSED_ROUTES = {"autocomplete", "view_on_site", "password_change", "password_change_done"}


class ModerationSite(admin.AdminSite):
    site_header = site_title = _("Moderation")
    index_title = _("What needs attention")
    index_template = "admin/attention.html"
    login_template = "admin/sign_in.html"
    enable_nav_sidebar = False

    def __init__(self, name: str = "admin") -> None:
        super().__init__(name)
        self.disable_action("delete_selected")

    def get_urls(self) -> list[URLResolver | URLPattern]:
        ours = [
            path(f"site/{action.code}/", self.admin_view(partial(self.act, action=action)), name=action.code)
            for action in catalog.ON_SITE
        ]
        return [*ours, *(url for url in super().get_urls() if getattr(url, "name", None) not in _UNUSED_ROUTES)]

    @method_decorator([never_cache, sensitive_post_parameters("password")])
    def login(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        """The admin's sign-in form, but finished by allauth, which asks for the code of two-step sign-in."""
        if request.method != "POST":
            return super().login(request, extra_context)
        form, wanted = AdminAuthenticationForm(request, request.POST), request.POST.get("next", "")
        next_page = wanted if is_own_path(wanted) else reverse("admin:index")
        if form.is_valid():
            return perform_login(request, form.get_user(), redirect_url=next_page)
        context = {"title": _("Sign in"), "form": form, "next": next_page, "app_path": request.get_full_path()}
        return TemplateResponse(request, "admin/sign_in.html", self.each_context(request) | context)

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> TemplateResponse:
        return self.index(request)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        by_invitation = settings.SIGNUP == "invitation"
        sections = [
            (reverse(f"admin:{label}_{model}_changelist"), title)
            for label, model, title in SECTIONS
            if request.user.has_perm(f"{label}.view_{model}") and (by_invitation or model != "signuplink")
        ]
        return {**super().each_context(request), "sections": sections, "by_invitation": by_invitation}

    def index(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> TemplateResponse:
        moderator = player(request)
        actions = [
            {"url": reverse(f"admin:{action.code}"), "title": action.title}
            for action in base.offered(catalog.ON_SITE, moderator, None)
        ]
        return super().index(request, {**attention.summary(moderator), "actions": actions})

    def act(self, request: HttpRequest, action: type[base.Action[None]]) -> HttpResponse:
        return base.serve(request, action, None, self.each_context(request), reverse(action.next_page))
