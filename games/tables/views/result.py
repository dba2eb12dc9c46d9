"""The result of a table that is over: who won and by what, the scores by round, and the rematch button."""

from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts import guests
from accounts.faces import Face
from accounts.models import User
from games.boards import boards
from games.learning import guide_panel
from games.lobby import rematch
from games.models import Status
from games.rules.contract import Refusal
from games.tables import admission, refusals
from games.tables.results import awards, running_score, score_history, verdict
from games.tables.results.chart import chart
from games.tables.sharing.results import token
from games.tables.summaries import SeatSummary
from games.tables.viewer import TableViewer
from jaliz_site import wording


@dataclass(frozen=True)
class Placing:
    """A row of the result: a seat, and what its score is made of."""

    seat: SeatSummary
    face: Face
    mine: bool
    items: list[tuple[str, int]]
    why_placed: str


def outcome(viewer: TableViewer) -> dict[str, Any]:
    """What templates/tables/result.html shows."""
    rounds = score_history.scores_by_round(viewer.table) if viewer.table.result else ()
    knocked_out = {seat.number: seat.out_after for seat in viewer.seats if seat.out_after}
    placings = _placings(viewer)
    wins = running_score.wins(viewer.table, viewer.seats) if viewer.seat else {}
    return {
        "verdict": verdict.sentence(viewer.table, viewer.seats, viewer.reader),
        "result_link": reverse("shared_result", args=[token(viewer.table)])
        if viewer.table.status == Status.FINISHED
        else "",
        "placings": placings,
        "winners": [placing.face for placing in placings if placing.seat.place == 1],
        "awards": awards.of(viewer.table, viewer.reader),
        "wins": [
            (viewer.reader.face(seat), viewer.reader.names[seat], count)
            for seat, count in sorted(wins.items(), key=lambda each: -each[1])
            if any(wins.values())
        ],
        "is_guest": bool(viewer.user and viewer.user.is_guest),
        **(_after_guide(viewer) if viewer.table.guided and viewer.seat else {}),
        "rating_changes": _rating_changes(viewer),
        "season_address": _season_address(viewer),
        "invitation_address": guide_panel.return_address(viewer),
        "is_practice": bool(viewer.table.start_state),
        "has_knockouts": bool(knocked_out),
        "has_resignations": any(seat.has_left for seat in viewer.seats),
        "chart": chart(rounds, viewer.reader, knocked_out) if rounds else None,
        **(_rematch(viewer, viewer.user) if viewer.seat and viewer.user else {}),
    }


def _after_guide(viewer: TableViewer) -> dict[str, Any]:
    """The context for what to offer after a guided game: a real game, or another game's guide."""
    return {
        "other_boards": [board for board in boards().values() if board is not viewer.board],
        "may_invite": bool(viewer.user and not viewer.user.is_guest),
        "may_play_bots": guests.may_open_tables(viewer.user),
        "is_after_guide": True,
    }


def _rating_changes(viewer: TableViewer) -> list[tuple[str, int, int, bool]]:
    """Each player's name, new rating and gain, and whether it is provisional. A worker stores them."""
    changes = viewer.table.rating_changes.select_related("user").order_by("-mu") if viewer.table.rated else []
    return [(each.user.name, each.points, each.gain, each.is_provisional) for each in changes]


def _season_address(viewer: TableViewer) -> str:
    table = viewer.table
    is_shown = table.season_id and viewer.user and admission.is_member(table.club_id, viewer.user.pk)
    return table.season.get_absolute_url() if is_shown and table.season else ""


def _placings(viewer: TableViewer) -> list[Placing]:
    result = viewer.table.read_result()
    placings = [
        Placing(
            SeatSummary.of(viewer.seats[score.seat]),
            viewer.reader.face(score.seat),
            score.seat == viewer.reader.seat,
            [(viewer.board.score_item(code), points) for code, points in score.items],
            verdict.why_placed(viewer.table, viewer.seats[score.seat]),
        )
        for score in (result.scores if result else ())
    ]
    return sorted(placings, key=lambda placing: placing.seat.place or 0)


def _rematch(viewer: TableViewer, user: User) -> dict[str, Any]:
    """The rematch button's label and who offers it, or in its place why the player cannot have one."""
    other = rematch.rematch_of(viewer.table)
    seats = other.seats_in_order() if other else []
    if any(seat.user_id == user.pk for seat in seats):
        return {"rematch_label": _("Go to the rematch")}
    if other and other.status != Status.OPEN:
        return {"no_rematch": _("The rematch has started without you.")}
    try:
        if other:
            admission.check_may_join(other, seats, user, other.link)
        else:
            rematch.check_may_open(viewer.seats, user)
    except Refusal as refusal:
        return {"no_rematch": _("You cannot play a rematch: %(reason)s") % {"reason": refusals.explain(refusal)}}
    if other is None:
        is_alone = sum(seat.user_id is not None for seat in viewer.seats) == 1
        return {"rematch_label": _("Play again") if is_alone else _("Same people again")}
    offer = _("%(name)s offers a rematch.") % {"name": wording.name(other.host.name)} if other.host else ""
    invited = other.code if other.invitations.filter(user=user).exists() else ""
    return {"rematch_label": _("Same people again"), "rematch_offer": offer, "invited_to": invited}
