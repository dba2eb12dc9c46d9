"""What a moderator can do to a table."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.models import Hold, Seat, Status, Table
from games.moderation import deadlines, hidden_cards, rights, user_text, watching
from games.moderation.actions.base import REFUSALS, Action
from games.moderation.fields import LengthField, PlayerField
from games.moderation.models import Report
from games.notices.moderator import Ruling, tell
from games.rules.contract import Refusal
from games.tables import endings, holds, moderating
from games.tables.locked_table import LockedTable
from games.tables.moderating import ModeratorRefusalCode
from games.tables.seats import handover
from jaliz_site import wording
from jaliz_site.integers import whole_number


class TableAction(Action[Table]):
    permission = rights.OVERSEE
    reason_help = _("Everybody at the table reads this, and so does anybody who watches it.")

    epoch = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def context(self) -> dict[str, Any]:
        self.set_hidden("epoch", self.target.epoch)
        return {}

    def set_hidden(self, name: str, value: int) -> None:
        """Set a hidden field to the table's present value, even on the page of a refused form."""
        self.initial[name] = value
        if self.is_bound:
            self.data = {**dict(self.data.items()), name: str(value)}

    @classmethod
    def bar(cls, moderator: User, target: Table) -> str:
        return str(REFUSALS[ModeratorRefusalCode.OWN_TABLE]) if moderating.is_own_table(target, moderator) else ""

    @classmethod
    def suits(cls, target: Table) -> bool:
        return target.status == Status.RUNNING

    def answers(self, report: Report) -> bool:
        return report.table_id == self.target.pk

    def perform(self, reason: str) -> None:
        self.entry.table = self.target
        with moderating.lock_as_moderator(self.target.pk, self.moderator) as locked:
            if self.cleaned_data["epoch"] not in (None, locked.table.epoch):
                raise Refusal(ModeratorRefusalCode.MOVED_ON)
            self.at_table(locked, reason)

    def at_table(self, locked: LockedTable, reason: str) -> None:
        raise NotImplementedError


class SeatAction(TableAction):
    """An action on a seat that `fits` allows. The choice includes its prompt or user, to detect a stale form."""

    fits: Callable[[Seat], object]
    about_prompt = False

    seat = forms.ChoiceField(
        label=_("Seat"),
        widget=forms.RadioSelect,
        error_messages={"invalid_choice": REFUSALS[ModeratorRefusalCode.MOVED_ON]},
    )

    @classmethod
    def suits(cls, target: Table) -> bool:
        return super().suits(target) and any(map(cls.fits, target.seats.all()))

    def prepare(self) -> None:
        seats = list(filter(type(self).fits, self.target.seats_in_order()))
        field = self.fields["seat"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(self._value(seat), self._label(seat)) for seat in seats]
        if len(seats) == 1:
            field.initial = self._value(seats[0])

    def _value(self, seat: Seat) -> str:
        return f"{seat.number}:{seat.prompt if self.about_prompt else seat.user_id or ''}"

    def _label(self, seat: Seat) -> str:
        name = wording.name(seat.name)
        if self.about_prompt and seat.deadline:
            return gettext("%(name)s, due %(when)s") % {"name": name, "when": wording.relative(seat.deadline)}
        return name

    def at_table(self, locked: LockedTable, reason: str) -> None:
        seat = locked.seat(int(self.cleaned_data["seat"].partition(":")[0]))
        if self._value(seat) != self.cleaned_data["seat"]:
            raise Refusal(ModeratorRefusalCode.MOVED_ON)
        self.entry.player = seat.user
        self.at_seat(locked, seat, reason)

    def at_seat(self, locked: LockedTable, seat: Seat, reason: str) -> None:
        raise NotImplementedError


class Pause(TableAction):
    code, title = "pause", _("Pause the game")
    done = _("The game is paused.")
    explanation = _("Clocks and bots stop, and nobody can move until a moderator resumes the game.")

    @classmethod
    def suits(cls, target: Table) -> bool:
        return super().suits(target) and target.hold != Hold.MODERATOR

    def at_table(self, locked: LockedTable, reason: str) -> None:
        holds.pause(locked, reason)


class Resume(TableAction):
    code, title = "resume", _("Resume the game")
    done = _("The game goes on.")
    explanation = _("Clocks go on from where they stopped. A table that was set aside is tried afresh.")

    @classmethod
    def suits(cls, target: Table) -> bool:
        return super().suits(target) and bool(target.hold) and not holds.is_deserted(target.hold, target.seats.all())

    def at_table(self, locked: LockedTable, reason: str) -> None:
        holds.resume(locked, reason)


class Extend(SeatAction):
    code, title = "extend", _("Extend a deadline")
    done = _("The player has more time.")
    explanation = _("The time is added to what is left. If none is left, it counts from now.")
    fits, about_prompt = staticmethod(lambda seat: seat.clock), True

    length = LengthField(1, 6, 24, 72, 168, label=_("Time to add"))

    def at_seat(self, locked: LockedTable, seat: Seat, reason: str) -> None:
        deadlines.extend(locked, seat, self.cleaned_data["length"], reason)
        self.entry.details["seconds"] = self.cleaned_data["length"].total_seconds()


class ForceMove(SeatAction):
    code, title = "force_move", _("Make the overdue move now")
    done = _("The overdue move is made.")
    explanation = _("A cautious move is made for the player. It counts as a miss only if their time had run out.")
    fits, about_prompt = staticmethod(lambda seat: seat.deadline), True

    def at_seat(self, locked: LockedTable, seat: Seat, reason: str) -> None:
        deadlines.force_move(locked, seat, reason)


class Excuse(SeatAction):
    code, title = "excuse", _("Excuse a miss")
    done = _("The miss is excused.")
    explanation = _("One miss is struck from the player's record. If they were marked as away, they play again.")
    fits = staticmethod(lambda seat: seat.late)

    @classmethod
    def suits(cls, target: Table) -> bool:
        return any(map(cls.fits, target.seats.all()))

    def at_seat(self, locked: LockedTable, seat: Seat, reason: str) -> None:
        deadlines.excuse(locked, seat, reason)


class HandToBot(SeatAction):
    code, title, grave = "hand_to_bot", _("Hand a seat to a bot"), True
    done = _("A bot has the seat.")
    explanation = _("A bot plays on in the seat. If no person is left, the table closes without a result.")
    fits = staticmethod(lambda seat: seat.has_player)

    def at_seat(self, locked: LockedTable, seat: Seat, reason: str) -> None:
        handover.hand_to_bot(locked, seat, reason)
        if seat.user:
            tell(seat.user, Ruling.SEAT_TAKEN, reason, table=locked.table)


class HandOver(SeatAction):
    code, title, grave = "hand_over", _("Hand a seat to a person"), True
    done = _("The seat is handed over.")
    explanation = _(
        "The newcomer gets the seat's cards and a fresh clock. The former player keeps their own record, "
        "loses their standing orders, and can never sit at this table again."
    )
    fits = staticmethod(lambda seat: True)

    person = PlayerField(label=_("New player's name"), help_text=_("Ask them first."))

    def at_seat(self, locked: LockedTable, seat: Seat, reason: str) -> None:
        person = self.cleaned_data["person"]
        if former := handover.hand_over(locked, seat, person, self.moderator, reason):
            tell(former, Ruling.SEAT_TAKEN, reason, table=locked.table)
        self.entry.details["to"] = person.pk


class End(TableAction):
    code, title, grave = "end", _("End the game as it stands"), True
    done = _("The game is ended.")
    explanation = _("If you end it now, this is how it ends. It cannot be undone.")
    page = "admin/end.html"

    def context(self) -> dict[str, Any]:
        return {**super().context(), "outcome": endings.outcome_if_ended(self.target)}

    def at_table(self, locked: LockedTable, reason: str) -> None:
        endings.end_as_it_stands(locked, reason)


class Void(TableAction):
    code, title, grave = "void", _("Void the game"), True
    done = _("The game is void.")
    explanation = _("The table closes without a result, or loses the one that it has. This cannot be undone.")

    @classmethod
    def suits(cls, target: Table) -> bool:
        return endings.can_be_voided(target)

    def at_table(self, locked: LockedTable, reason: str) -> None:
        endings.void(locked, reason)


class HideMessage(TableAction):
    code, title = "hide_message", _("Hide the message")
    done = _("The message is hidden.")
    explanation = _("Players see that a message was hidden. Moderators can still read it.")
    page = "admin/hide_message.html"
    hides = True

    message = forms.IntegerField(widget=forms.HiddenInput, min_value=1, max_value=2**62)

    @classmethod
    def suits(cls, target: Table) -> bool:
        return True

    def context(self) -> dict[str, Any]:
        found = self.target.messages.filter(pk=whole_number(self["message"].value()) or 0).first()
        return {**super().context(), "message": found, "suits": found is not None and found.hidden != self.hides}

    def at_table(self, locked: LockedTable, reason: str) -> None:
        message = user_text.hide_message(locked, self.cleaned_data["message"], self.hides, reason)
        tell(message.user, Ruling.MESSAGE_HIDDEN if self.hides else Ruling.MESSAGE_SHOWN, reason, table=locked.table)
        self.entry.player, self.entry.details["message"] = message.user, message.pk


class ShowMessage(HideMessage):
    code, title = "show_message", _("Show the message again")
    done = _("The message is shown again.")
    explanation = _("Everybody can read it again.")
    reason_help = _("The message's writer reads this.")
    hides = False

    def answers(self, report: Report) -> bool:
        return False


class LockChat(TableAction):
    code, title = "lock_chat", _("Lock the chat")
    done = _("The chat is now locked.")
    explanation = _("Nobody can write in this table's chat. The game goes on.")
    locks = True

    @classmethod
    def suits(cls, target: Table) -> bool:
        return target.chat_locked != cls.locks

    def at_table(self, locked: LockedTable, reason: str) -> None:
        user_text.lock_chat(locked, self.locks, reason)


class UnlockChat(LockChat):
    code, title = "unlock_chat", _("Unlock the chat")
    done = _("The chat is open again.")
    explanation = _("The players can write again.")
    locks = False


class RemoveTitle(TableAction):
    code, title = "remove_title", _("Remove the title")
    done = _("The title is removed.")
    explanation = _("The table goes by its game's name instead.")

    @classmethod
    def suits(cls, target: Table) -> bool:
        return bool(target.title)

    def at_table(self, locked: LockedTable, reason: str) -> None:
        self.entry.details["text"] = user_text.remove_title(locked)
        for seat in locked.people():
            if seat.user:
                tell(seat.user, Ruling.TITLE_REMOVED, reason, table=locked.table)


class Look(TableAction):
    code, title, grave = "look", _("Look at the hidden cards"), True
    explanation = _(
        "You see every player's cards, once. The players are told, and you can never take a seat at this table."
    )
    permission = rights.SEE_CARDS

    def answers(self, report: Report) -> bool:
        return False

    def at_table(self, locked: LockedTable, reason: str) -> None:
        view = hidden_cards.look(locked, self.moderator, reason)
        self.board = watching.draw(locked.table, locked.seats, view, tuple(locked.prompts().values()))

    def shown(self) -> tuple[str, dict[str, Any]]:
        return "admin/hidden_cards.html", {"board": self.board}
