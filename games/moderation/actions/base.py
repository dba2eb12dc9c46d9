"""The base of every moderator's action, and the view that serves one."""

import hashlib
import secrets
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

import msgspec
from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.access import player
from accounts.models import User
from games.boards.codes import RefusalCode
from games.moderation import cases, rights
from games.moderation.fields import TextField
from games.moderation.models import LONGEST_REASON, AuditEntry, Report
from games.rules.contract import Refusal
from games.tables import refusals
from games.tables.moderating import ModeratorRefusalCode

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Target = TypeVar("Target")

# The table's own sentences speak to the player, so those that a moderator can meet about somebody else are here too.
REFUSALS: dict[str, "StrOrPromise"] = {
    ModeratorRefusalCode.OWN_TABLE: _("You sit or once sat at this table, so another moderator must act here."),
    ModeratorRefusalCode.SEAT_FOR_SELF: _("You cannot hand a seat to yourself."),
    ModeratorRefusalCode.NOBODY_PLAYS: _("Every player is away, so only a player’s return can wake this table."),
    ModeratorRefusalCode.ALREADY_SO: _("That has already been done."),
    ModeratorRefusalCode.MOVED_ON: _("The game has moved on since this page was drawn. Look it over again."),
    ModeratorRefusalCode.UNREADABLE: _("A game that this touches cannot be read. Roll it back or void it first."),
    RefusalCode.ALREADY_SEATED: _("That player has another seat at this table."),
    RefusalCode.CANNOT_JOIN: _("There is a block between that player and somebody at this table."),
    RefusalCode.SUSPENDED: _("That player is suspended."),
    RefusalCode.TOO_MANY_TABLES: _("That player already sits at as many tables as anybody may."),
}


class Action(forms.Form, Generic[Target]):
    """A form that does one thing to a target, with a reason and an audit entry."""

    code: ClassVar[str]
    """Names it in its address and in the audit log."""
    title: ClassVar["StrOrPromise"]
    done: ClassVar["StrOrPromise"]
    """Says what it did, unless its result is a page."""
    explanation: ClassVar["StrOrPromise"]
    permission: ClassVar[str | None]
    """None keeps it for superusers."""
    grave: ClassVar[bool] = False
    reason_help: ClassVar["StrOrPromise"] = ""
    page: ClassVar[str] = "admin/action.html"
    next_page: ClassVar[str] = "admin:index"
    """The route that an action on the whole site leads back to."""

    reason = TextField(label=_("Reason"), most=LONGEST_REASON)
    once = forms.CharField(
        widget=forms.HiddenInput, required=False, max_length=32, initial=lambda: secrets.token_hex(8)
    )
    report = forms.IntegerField(widget=forms.HiddenInput, required=False, min_value=1, max_value=2**62)

    def __init__(self, moderator: User, target: Target, data: QueryDict | None = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.moderator, self.target = moderator, target
        self.entry = AuditEntry(moderator=moderator, action=self.code)
        self.fields["reason"] = self.fields.pop("reason")
        self.fields["reason"].help_text = self.reason_help
        self.prepare()

    @classmethod
    def permitted(cls, moderator: User) -> bool:
        return moderator.has_perm(cls.permission) if cls.permission else moderator.is_superuser

    @classmethod
    def bar(cls, moderator: User, target: Target) -> str:
        """Why this moderator may never take the action on this target, or nothing if they may."""
        return ""

    @classmethod
    def suits(cls, target: Target) -> bool:
        """Whether the action applies to the target in its current state, and so gets a button."""
        return True

    def prepare(self) -> None:
        """Fill in the choices that depend on the target."""

    def context(self) -> dict[str, Any]:
        """What the action's page shows besides the form."""
        return {}

    def perform(self, reason: str) -> None:
        """Take the action and fill in `entry`, or raise `Refusal` or `ValidationError`."""
        raise NotImplementedError

    def shown(self) -> tuple[str, dict[str, Any]] | None:
        """A template and its context, for an action whose result is a page."""
        return None

    def answers(self, report: Report) -> bool:
        """Whether taking the action resolves this report."""
        return False

    def acted_on(self) -> Report | None:
        found = cases.reports_for(self.moderator).filter(pk=self.cleaned_data["report"] or 0).first()
        return found if found and self.moderator.has_perm(rights.SETTLE) and self.answers(found) else None

    def carry_out(self) -> None:
        """Take the action. It, its notices and its audit entry are stored together or not at all."""
        entry = self.entry
        entry.reason = self.cleaned_data["reason"]
        if self.cleaned_data["once"]:
            said = sorted(item for item in self.data.items() if item[0] != "csrfmiddlewaretoken")
            entry.once = hashlib.sha256(
                ascii((self.moderator.pk, self.code, getattr(self.target, "pk", 0), said)).encode()
            ).hexdigest()
        with transaction.atomic():
            try:
                with transaction.atomic():
                    entry.save()
            except IntegrityError:
                raise SentTwice from None
            self.perform(entry.reason)
            if report := self.acted_on():
                cases.uphold_by_acting(report, self.moderator)
                entry.details["report"] = report.pk
            entry.save()


class SentTwice(Exception):
    """A duplicate submission: the same form is already in the audit log."""


def offered(actions: list[type[Action[Target]]], moderator: User, target: Target) -> list[type[Action[Target]]]:
    return [
        each for each in actions if each.permitted(moderator) and each.suits(target) and not each.bar(moderator, target)
    ]


def serve(
    request: HttpRequest, action: type[Action[Target]], target: Target, context: dict[str, Any], back: str
) -> HttpResponse:
    """An action's page, and what its form does."""
    moderator = player(request)
    if not action.permitted(moderator):
        raise PermissionDenied
    context = {**context, "title": action.title, "back": back}
    if bar := action.bar(moderator, target):
        return TemplateResponse(request, "admin/barred.html", {**context, "bar": bar}, status=403)
    form = action(moderator, target, request.POST if request.method == "POST" else None, initial=request.GET.dict())
    if form.is_valid():
        try:
            form.carry_out()
        except SentTwice:
            messages.info(request, str(REFUSALS[ModeratorRefusalCode.ALREADY_SO]))
            return HttpResponseRedirect(back)
        except Refusal as refusal:
            form.add_error(None, explain(refusal, form.entry.table.game if form.entry.table else ""))
        except msgspec.DecodeError:
            form.add_error(None, str(REFUSALS[ModeratorRefusalCode.UNREADABLE]))
        except ValidationError as error:
            form.add_error(None, error)
        else:
            if shown := form.shown():
                return TemplateResponse(request, shown[0], context | shown[1])
            messages.success(request, str(action.done))
            report = form.entry.details.get("report")
            return HttpResponseRedirect(reverse("admin:moderation_report_change", args=[report]) if report else back)
    context |= {"form": form, "suits": action.suits(target), **form.context()}
    return TemplateResponse(request, action.page, context, status=400 if form.is_bound else 200)


def explain(refusal: Refusal, game: str) -> str:
    return str(REFUSALS.get(refusal.code) or refusals.explain(refusal, game))
