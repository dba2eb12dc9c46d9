"""Planting, harvesting, buying, drawing and the end, in words."""

from django.utils.translation import gettext as _

from games.boards.contract import Reader
from games.boards.jaliz import names
from games.boards.jaliz.names import fill, told
from games.rules.contract import Happening
from games.rules.jaliz import happenings as h
from games.rules.jaliz.public import Item


def say(what: Happening, reader: Reader) -> list[str] | None:
    match what:
        case h.RoundStarted():
            return [fill(_("Round %(round)s begins."), round=what.round)]
        case h.TurnStarted():
            return [told(reader, what.seat, _("It is your turn."), _("It is %(name)s's turn."))]
        case h.Drew():
            return _drew(what, reader)
        case h.Planted():
            you, they = _("You plant %(cards)s in field %(field)s."), _("%(name)s plants %(cards)s in field %(field)s.")
            cards = names.counted(what.crop, what.cards)
            return [told(reader, what.seat, you, they, cards=cards, field=what.field + 1)]
        case h.PlantedNothing():
            return [told(reader, what.seat, _("You plant nothing."), _("%(name)s plants nothing."))]
        case h.Harvested():
            return [_harvested(what, reader)]
        case h.Bought():
            return [_bought(what, reader)]
        case h.DeckRanOut():
            return [_("The deck has run out.")]
        case h.Reshuffled():
            return [fill(_("The burnt pile is shuffled into a deck of %(cards)s."), cards=names.card_count(what.cards))]
        case h.LastRound():
            return [_("This round is the last.")]
        case h.FinalPlanting():
            return [_("The last round is over. Everybody may plant once more before the final harvest.")]
        case h.GameEnded():
            return [_("The game is over."), _won(what, reader)]
    return None


def _drew(drew: h.Drew, reader: Reader) -> list[str]:
    if not drew.count:
        return [
            told(reader, drew.seat, _("There is no card for you to draw."), _("There is no card for %(name)s to draw."))
        ]
    cards = names.cards(drew.cards) if drew.cards else names.card_count(drew.count)
    if drew.why is h.Draw.DEAL:
        return [fill(_("You are dealt %(cards)s."), cards=cards)] if drew.seat == reader.seat else []
    return [told(reader, drew.seat, _("You draw %(cards)s."), _("%(name)s draws %(cards)s."), cards=cards)]


def _harvested(harvest: h.Harvested, reader: Reader) -> str:
    if harvest.coins:
        you, they = _("You harvest %(cards)s for %(coins)s."), _("%(name)s harvests %(cards)s for %(coins)s.")
    else:
        you, they = _("You harvest %(cards)s for nothing."), _("%(name)s harvests %(cards)s for nothing.")
    cards = names.counted(harvest.crop, harvest.cards)
    return told(reader, harvest.seat, you, they, cards=cards, coins=names.coins(harvest.coins))


def _bought(bought: h.Bought, reader: Reader) -> str:
    match bought.item:
        case Item.THIRD_FIELD:
            you, they = _("You buy a third field for %(coins)s."), _("%(name)s buys a third field for %(coins)s.")
        case Item.TRACTOR:
            you, they = _("You buy a tractor for %(coins)s."), _("%(name)s buys a tractor for %(coins)s.")
        case Item.SEEDS:
            you, they = _("You buy seeds for %(coins)s."), _("%(name)s buys seeds for %(coins)s.")
        case Item.FERTILIZER:
            you = _("You fertilize field %(field)s for %(coins)s.")
            they = _("%(name)s fertilizes field %(field)s for %(coins)s.")
    return told(reader, bought.seat, you, they, coins=names.coins(bought.price), field=(bought.field or 0) + 1)


def _won(end: h.GameEnded, reader: Reader) -> str:
    first, score = end.winners[0], end.totals[end.winners[0]]
    if len(end.winners) > 1:
        winners = names.people(end.winners, reader)
        return fill(_("%(names)s share the win with a score of %(score)s."), names=winners, score=score)
    you, they = _("You win with a score of %(score)s."), _("%(name)s wins with a score of %(score)s.")
    return told(reader, first, you, they, score=score)
