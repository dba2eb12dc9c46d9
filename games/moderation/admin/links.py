"""The list of sign-up links."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import SignupLink
from games.moderation.actions import catalog
from games.moderation.admin.section import Section, buttons


@admin.register(SignupLink)
class SignupLinks(Section):
    heading = _("Sign-up links")
    row_template = "admin/rows/signup_link.html"
    change_list_template = "admin/signup_links.html"
    moderator_actions = catalog.ON_LINK

    def describe(self, request: HttpRequest, row: SignupLink) -> dict[str, Any]:
        address = settings.SITE_URL + row.get_absolute_url()
        return {"link": row, "address": address, "actions": buttons(request, self.moderator_actions, row)}

    def after_action(self, row: SignupLink) -> str:
        return reverse(f"admin:{self.route('changelist')}")
