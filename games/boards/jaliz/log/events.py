"""What the event cards do, in words."""

from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.boards.contract import Reader
from games.boards.jaliz import names
from games.boards.jaliz.deals import swap_in_words, swap_made
from games.boards.jaliz.log.market import LAPSES
from games.boards.jaliz.names import fill, told, told_of_two
from games.rules.contract import Happening
from games.rules.jaliz import happenings as h

_CLEARED: Final = {
    h.Mark.SNOW: gettext_lazy("The snow melts."),
    h.Mark.RAIN: gettext_lazy("The rain dries up."),
    h.Mark.BREEDING: gettext_lazy("The breeding bonus ends."),
}

_NOTHING_AT_ALL: Final = {
    h.Reason.BURNT_PILE_EMPTY: gettext_lazy("Nothing happens, because the burnt pile is empty."),
    h.Reason.TIE: gettext_lazy("Nothing happens, because there is a tie."),
    h.Reason.NO_LONG_FIELD: gettext_lazy("Nothing happens, because no field is long enough."),
    h.Reason.NOTHING_GROWS: gettext_lazy("Nothing happens, because every field is empty."),
    h.Reason.NO_COINS: gettext_lazy("Nothing happens, because nobody has a coin."),
    h.Reason.NO_SWAPS: gettext_lazy("Nothing changes hands, because no swap was agreed."),
}

_NOTHING_FOR_ONE: Final = {
    h.Reason.NEIGHBOUR_HAS_NO_CROPS: (
        gettext_lazy("You do nothing, because your neighbour's fields are empty."),
        gettext_lazy("%(name)s does nothing, because their neighbour's fields are empty."),
    ),
    h.Reason.SPARED: (
        gettext_lazy("You lose nothing, because you have an empty field."),
        gettext_lazy("%(name)s loses nothing, because they have an empty field."),
    ),
    h.Reason.NO_FIELD_FOR_RAIN: (
        gettext_lazy("You get no rain, because you have no growing field without fertilizer."),
        gettext_lazy("%(name)s gets no rain, because they have no growing field without fertilizer."),
    ),
    h.Reason.EMPTY_HAND: (
        gettext_lazy("You plant nothing, because your hand is empty."),
        gettext_lazy("%(name)s plants nothing, because their hand is empty."),
    ),
    h.Reason.DECLINED: (gettext_lazy("You let the chance go."), gettext_lazy("%(name)s lets the chance go.")),
    h.Reason.BURNT_PILE_EMPTY: (
        gettext_lazy("You get nothing, because the burnt pile is empty."),
        gettext_lazy("%(name)s gets nothing, because the burnt pile is empty."),
    ),
}


def say(what: Happening, reader: Reader) -> list[str] | None:
    match what:
        case h.EventTurned(event=event):
            return [fill(_("The event is %(event)s."), event=names.EVENT_NAMES[event]), str(names.EVENT_TEXTS[event])]
        case h.EventsReshuffled():
            return [_("The event cards are shuffled again.")]
        case h.MarksCleared():
            return [str(_CLEARED[what.mark])]
        case h.EventAnswered():
            return [told(reader, what.seat, _("You have answered."), _("%(name)s has answered."))]
        case h.NoEffect(seat=int(seat)):
            return [told(reader, seat, *map(str, _NOTHING_FOR_ONE[what.reason]))]
        case h.NoEffect():
            return [str(_NOTHING_AT_ALL[what.reason])]
        case h.CardsBurnt():
            return [_burnt(what, reader)]
        case h.FieldMarked():
            return [_marked(what, reader)]
        case h.CardStolen():
            you = _("You steal %(cards)s from %(other)s's field %(field)s.")
            to_you = _("%(name)s steals %(cards)s from your field %(field)s.")
            they = _("%(name)s steals %(cards)s from %(other)s's field %(field)s.")
            cards = names.counted(what.crop, 1)
            return [told_of_two(reader, what.by, what.seat, you, to_you, they, cards=cards, field=what.field + 1)]
        case h.CardRecycled():
            you, they = _("You take %(cards)s from the burnt pile."), _("%(name)s takes %(cards)s from the burnt pile.")
            return [told(reader, what.seat, you, they, cards=names.counted(what.crop, 1))]
        case h.CoinTaxed():
            you, they = (
                _("You are the richest, and pay a coin in tax."),
                _("%(name)s is the richest, and pays a coin in tax."),
            )
            return [told(reader, what.seat, you, they)]
        case h.ModelFarmerWon():
            you = _("You are the model farmer, with a field of %(cards)s.")
            they = _("%(name)s is the model farmer, with a field of %(cards)s.")
            return [told(reader, what.seat, you, they, cards=names.counted(what.crop, what.cards))]
        case h.EventEnded():
            return []
    return _shopping(what, reader)


def _shopping(what: Happening, reader: Reader) -> list[str] | None:
    match what:
        case h.SwapProposed(swap=swap):
            counter = told(reader, swap.seat, _("You make a counter-offer."), _("%(name)s makes a counter-offer."))
            return [counter] * what.counter + [swap_in_words(swap, reader)]
        case h.SwapWithdrawn(swap=swap):
            return [told(reader, swap.seat, _("You withdraw a swap."), _("%(name)s withdraws a swap."))]
        case h.SwapDeclined(swap=swap):
            you, to_you = _("You decline %(other)s's swap."), _("%(name)s declines your swap.")
            return [told_of_two(reader, swap.to, swap.seat, you, to_you, _("%(name)s declines %(other)s's swap."))]
        case h.SwapLapsed(swap=swap):
            lapsed = told(reader, swap.seat, _("A swap of yours lapses."), _("A swap of %(name)s's lapses."))
            return [lapsed, str(LAPSES[what.reason])]
        case h.Swapped(swap=swap):
            return [swap_made(swap, reader)]
        case h.ShoppingDone():
            return [told(reader, what.seat, _("You are done shopping."), _("%(name)s is done shopping."))]
    return None


def _burnt(burnt: h.CardsBurnt, reader: Reader) -> str:
    values = {"cards": names.counted(burnt.crop, burnt.cards), "field": burnt.field + 1}
    if burnt.by == burnt.seat:
        you = _("You lose %(cards)s in field %(field)s to the drought.")
        they = _("%(name)s loses %(cards)s in field %(field)s to the drought.")
        return told(reader, burnt.seat, you, they, **values)
    you = _("Your crow eats %(cards)s from %(other)s's field %(field)s.")
    to_you = _("%(name)s's crow eats %(cards)s from your field %(field)s.")
    they = _("%(name)s's crow eats %(cards)s from %(other)s's field %(field)s.")
    return told_of_two(reader, burnt.by, burnt.seat, you, to_you, they, **values)


def _marked(marked: h.FieldMarked, reader: Reader) -> str:
    field = marked.field + 1
    if marked.mark is h.Mark.SNOW:
        you, to_you = _("You freeze %(other)s's field %(field)s."), _("%(name)s freezes your field %(field)s.")
        they = _("%(name)s freezes %(other)s's field %(field)s.")
        return told_of_two(reader, marked.by, marked.seat, you, to_you, they, field=field)
    if marked.mark is h.Mark.RAIN:
        you, they = _("Rain falls on your field %(field)s."), _("Rain falls on %(name)s's field %(field)s.")
    else:
        you = _("Breeding makes your field %(field)s pay one more coin.")
        they = _("Breeding makes %(name)s's field %(field)s pay one more coin.")
    return told(reader, marked.seat, you, they, field=field)
