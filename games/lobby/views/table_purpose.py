"""Whom a new table is for, as its form's address says: `?club=CODE`, `?challenge=PLAYER`, or nobody in particular."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, QueryDict
from django.shortcuts import get_object_or_404

from accounts import limits
from accounts.access import player
from accounts.models import User
from games.boards.contract import Board
from games.catalog import GAMES
from games.leagues.forms import ClubTableForm
from games.lobby import invitations
from games.lobby.forms import TableForm
from games.models import Member, Status, Table
from games.notices import club_groups
from games.rules.contract import Refusal
from games.tables.refusals import explain
from jaliz_site.integers import whole_number


class Purpose:
    def __init__(self, request: HttpRequest) -> None:
        self.request, self.user = request, player(request)
        self.member: Member | None = None
        self.rival: User | None = None
        self.query = ""
        if code := request.GET.get("club", "").replace("\0", ""):
            self.member = get_object_or_404(self.user.memberships.select_related("club"), club__code=code)
            self.query = f"club={code}"
        elif "challenge" in request.GET and not self.user.is_guest:
            others = User.objects.filter(is_guest=False, deleted_at=None).exclude(pk=self.user.pk)
            self.rival = get_object_or_404(others, pk=whole_number(request.GET["challenge"]) or 0)
            self.query = f"challenge={self.rival.pk}"

    def form(self, board: Board[Any], sent: QueryDict | None, like: Any) -> TableForm:
        if self.member:
            form: TableForm = ClubTableForm(self.member, board, sent, like=like)
        else:
            form = TableForm(board, sent, is_guest=self.user.is_guest, like=like)
        may_be_rated = self.user.is_full_account and (self.rival is None or self.rival.is_full_account)
        if self.rival:
            form.initial.update(size=GAMES[board.key].rules.min_seats, rated=True)
        if not may_be_rated:
            del form.fields["rated"]
        return form

    def follow_up(self, table: Table) -> None:
        """Invite the challenged player to a table that has just been opened, or tell its club's chat groups."""
        club_groups.announce_table(table)
        if self.rival and table.status == Status.OPEN:
            try:
                limits.spend("invitation", self.user)
                invitations.invite(table.pk, self.user, self.rival)
            except Refusal as refusal:
                messages.error(self.request, explain(refusal))
            except limits.LimitReached as limit:
                messages.error(self.request, limit.message)
