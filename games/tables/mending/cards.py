"""Requests as one player is shown them, at the table, on its page of repairs and on the home page."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.boards import boards
from games.boards.codes import Remark
from games.boards.reader import Reader
from games.models import Seat, Status, Table, TableRequest, Vote
from games.tables import attendance
from games.tables.history import remarks
from games.tables.mending import claims, friend_links, requests
from games.tables.mending.requests import Ballot, Kind, State
from games.tables.mending.turns import Turn
from jaliz_site.wording import listed, moment, name, number


@dataclass(frozen=True)
class RequestCard:
    code: str
    """Its table's."""
    question: str
    pk: int = 0
    """0 for a vote to pause or cancel, which is answered at the table."""
    details: list[str] = field(default_factory=list)
    buttons: list[tuple[str, str]] = field(default_factory=list)
    """The value of `answer` and the label of each, the expected one first."""
    cards_seen: int = 0
    link: str = ""
    """For a friend to take the seat by."""
    needs_answer: bool = False
    table_title: str = ""


def at_table(table: Table, seats: Sequence[Seat], user_id: int | None) -> list[RequestCard]:
    """The request cards to show one player at one table."""
    found = (_card(ballot, user_id) for ballot in requests.standing(table, seats))
    return sorted(filter(None, found), key=lambda card: not card.link)


def awaiting(user: User) -> list[RequestCard]:
    """What waits for this player's answer, at any table."""
    my_tables = user.seats.filter(rank=None).values("table")
    with_votes = Seat.objects.filter(table__in=my_tables).exclude(vote="")
    with_requests = TableRequest.objects.filter(table__in=my_tables).exclude(state=State.CLOSED)
    lost_seats = TableRequest.objects.filter(holder=user, kind=Kind.CLAIM, state=State.GRANTED)
    asking = with_votes.values_list("table", flat=True).union(with_requests.values("table"), lost_seats.values("table"))
    if not asking:
        return []
    found = []
    for table in Table.objects.listed().filter(pk__in=list(asking)).order_by("pk"):
        if table.status != Status.RUNNING:
            continue
        seats = table.seats_in_order()
        title = table.title or str(boards()[table.game].name)
        cards = [*at_table(table, seats, user.pk), *_votes(table, seats, user)]
        found += [replace(card, table_title=title) for card in cards if card.needs_answer]
    return found


def long_awaited(table: Table, seats: Sequence[Seat], reader: Seat) -> str:
    """The name of a silent player who is holding the game up, if the reader could do something about it."""
    waited_for = (seat for seat in seats if seat.waiting_since and seat is not reader)
    silent = next((seat for seat in waited_for if requests.is_silent(table, seat)), None)
    return silent.name if silent and requests.can_be_mended(table) else ""


def last_outcome(table: Table, reader: Reader) -> str:
    """That a request was refused by somebody else, or took the game back, until anything else happens."""
    if not table.has_requests:
        return ""
    entry = table.moves.filter(number=table.last_move, remark__in=(Remark.REQUEST_REFUSED, Remark.WENT_BACK)).first()
    if entry is None or (entry.remark == Remark.REQUEST_REFUSED and entry.actor == reader.seat):
        return ""
    return " ".join(remarks.sentences(entry.remark, entry.actor, entry.details or {}, reader))


def seen_since(turn: Turn, seats: Sequence[Seat]) -> str:
    """Who has seen how many cards since a turn began. Never which."""
    counts = [(seat, turn.cards_seen[seat.number]) for seat in seats if seat.has_player]
    said = [
        ngettext("%(name)s %(count)s card", "%(name)s %(count)s cards", count)
        % {"name": name(seat.name), "count": number(count)}
        for seat, count in counts
        if count
    ]
    if not said:
        return gettext("Nobody has seen a new card since.")
    return gettext("Seen since then: %(counts)s.") % {"counts": listed(said)}


def _votes(table: Table, seats: Sequence[Seat], user: User) -> list[RequestCard]:
    questions = {
        Vote.PAUSE: gettext("Pause the game? Asked by %(names)s."),
        Vote.CANCEL: gettext("For cancelling the game: %(names)s."),
    }
    return [
        RequestCard(table.code, question % {"names": _names(askers)}, needs_answer=True)
        for wish, question in questions.items()
        if (askers := [seat for seat in seats if seat.vote == wish])
        and any(seat.user_id == user.pk and seat.vote != wish for seat in attendance.voters(seats, wish))
    ]


def _card(ballot: Ballot, user_id: int | None) -> RequestCard | None:
    request = ballot.request
    own = next((seat for seat in ballot.seats if seat.user_id == user_id and seat.has_player), None)
    card = RequestCard(ballot.table.code, "", request.pk, cards_seen=ballot.cards_seen)
    if ballot.kind == Kind.CLAIM and not ballot.is_open:
        return _lost_seat(card, ballot) if request.holder_id == user_id else None
    if own is None:
        return None
    return _open_request(card, ballot, own) if ballot.is_open else _offer(card, ballot, own)


def _lost_seat(card: RequestCard, ballot: Ballot) -> RequestCard:
    buttons = [("undo", gettext("No, take my seat back")), ("accept", gettext("Yes, that was me"))]
    question = gettext("The table has moved your seat to another browser. Was that you?")
    if str(ballot.request.holder_id) in ballot.request.agreed:
        # A yes that was pressed by mistake can still be undone.
        question, buttons = gettext("The seat has moved to the new browser."), buttons[::-1]
    return replace(card, question=question, buttons=buttons, needs_answer=True)


def _offer(card: RequestCard, ballot: Ballot, own: Seat) -> RequestCard | None:
    """The card with a friend's link, for those who asked or voted for it. An absent player cancels it by returning."""
    request = ballot.request
    if own.user_id != request.asker_id and str(own.user_id) not in request.agreed:
        return None
    if own is ballot.seat:
        question = gettext("Send this link to the friend who takes over your seat. It is yours until they sit.")
    else:
        question = gettext("Send this link to the friend who takes over the seat of %(name)s.")
        question %= {"name": name(ballot.seat.name)}
    buttons = [("no", gettext("Withdraw the link"))] if own.user_id == request.asker_id else []
    return replace(card, question=question, link=friend_links.address(request), buttons=buttons)


def _open_request(card: RequestCard, ballot: Ballot, own: Seat) -> RequestCard:
    question, details = _words(ballot, own)
    card = replace(card, question=question, details=details)
    if own is ballot.seat and ballot.kind in (Kind.TO_BOT, Kind.TO_FRIEND):
        return replace(card, buttons=[("no", gettext("I am here"))], needs_answer=True)
    if own is ballot.seat and ballot.kind == Kind.CLAIM and not ballot.has_agreed(own):
        buttons = [("no", gettext("That is not me")), ("yes", gettext("Yes, that is me"))]
        return replace(card, buttons=buttons, needs_answer=True)
    no = gettext("Take my request back") if own.user_id == ballot.request.asker_id else gettext("No")
    if ballot.is_carried:
        return replace(card, buttons=[("yes", gettext("Go ahead")), ("no", no)], needs_answer=True)
    if not ballot.has_agreed(own):
        yes = gettext("Yes, it is them") if ballot.kind == Kind.CLAIM else gettext("I agree")
        return replace(card, buttons=[("yes", yes), ("no", no)], needs_answer=own in ballot.voters)
    no = no if own.user_id == ballot.request.asker_id else gettext("I have changed my mind")
    return replace(card, details=[what_is_awaited(ballot)], buttons=[("no", no)])


def what_is_awaited(ballot: Ballot) -> str:
    if ballot.undecided:
        return gettext("Waiting for %(names)s to agree.") % {"names": _names(ballot.undecided)}
    if ballot.not_before:
        said = gettext("%(names)s has agreed. The seat can move on %(when)s, or now if the old browser says yes.")
        return said % {"names": _names(ballot.voters), "when": moment(ballot.not_before)}
    return gettext("Everybody has agreed.")


def _words(ballot: Ballot, own: Seat) -> tuple[str, list[str]]:
    """The question that a request puts, and what to know before answering it."""
    asker, is_about_me = ballot.request.asker, own is ballot.seat
    facts = {"name": name(ballot.seat.name), "asker": name(asker.name)}
    if ballot.turn:
        again = gettext("The same cards will come again.")
        if ballot.seat.user_id == asker.pk:
            question = gettext("%(asker)s asks to play their last turn again.")
        else:
            question = gettext("%(asker)s asks to go back to the start of the last turn of %(name)s.")
        return question % facts, [seen_since(ballot.turn, ballot.seats), again]
    if ballot.kind == Kind.CLAIM:
        question = gettext("Somebody in a new browser says that they are %(name)s, and asks for that seat.")
        check = gettext("Ask %(name)s whether their screen shows %(digits)s.")
        if is_about_me:
            check = gettext("Their screen shows %(digits)s.")
        details = [check % (facts | {"digits": claims.check_number(ballot.request)})]
        if not asker.is_guest and asker.name != ballot.seat.name:
            details.append(gettext("They would play on as %(asker)s.") % facts)
        return question % facts, details
    if ballot.kind == Kind.TO_BOT:
        return gettext("%(asker)s asks to let a bot play for %(name)s until they return.") % facts, []
    return gettext("%(asker)s asks to give the seat of %(name)s to a friend.") % facts, []


def _names(seats: Sequence[Seat]) -> str:
    return listed(name(seat.name) for seat in seats)
