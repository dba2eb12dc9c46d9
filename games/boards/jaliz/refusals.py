"""Why the rules said no, in words."""

from typing import Any, Final

from django.utils.translation import gettext_lazy as _

from games.boards.jaliz import names
from games.rules.contract import Refusal
from games.rules.jaliz.refusals import Code

_REASONS: Final = {
    Code.TOO_FEW_SEATS: _("Jaliz needs at least %(least)s players."),
    Code.TOO_MANY_SEATS: _("Jaliz has room for at most %(most)s players."),
    Code.TOO_MANY_FOR_ADVANCED: _("The advanced game has room for at most %(most)s players."),
    Code.NUMBER_OUT_OF_RANGE: _("A house rule is out of its range, which is %(least)s to %(most)s."),
    Code.TRACTOR_PLANTS_FEWER: _("The final planting cannot allow fewer cards with a tractor than without."),
    Code.TOO_FEW_CROPS: _("A game of %(seats)s players would have too few crops. It needs at least %(least)s."),
    Code.DECK_TOO_SMALL: _(
        "A game of %(seats)s players would have %(cards)s cards, and needs at least %(least)s."
        " Add crops, or draw fewer cards."
    ),
    Code.GAME_OVER: _("This game is over."),
    Code.NOT_A_PLAYER: _("You have no seat at this table."),
    Code.UNKNOWN_ACTION: _("That is not a move in Jaliz."),
    Code.NOT_ASKED: _("The game is not waiting for you just now."),
    Code.STALE_PROMPT: _("The game has moved on since you saw that. Here is the table as it stands now."),
    Code.WRONG_ANSWER: _("That does not answer what the game is asking you."),
    Code.CANNOT_PASS: _("This choice cannot be passed."),
    Code.EVENT_COMING: _("An event is coming. Nobody may harvest or buy until it is over."),
    Code.EVENT_UNDER_WAY: _("Nobody may harvest or buy until the event is over."),
    Code.NOT_YOUR_TURN: _("At this table you may harvest only in your own turn, or to plant a card from a deal."),
    Code.NOT_BETWEEN_TURNS: _("The rules can change only between turns."),
    Code.CANNOT_PLANT_AHEAD: _("You can plant ahead only while you wait for your next turn."),
    Code.NO_SUCH_FIELD: _("There is no such field."),
    Code.FIELD_EMPTY: _("Field %(field)s is empty, so there is nothing to harvest."),
    Code.FIELD_FROZEN: _("Field %(field)s is frozen until the next event."),
    Code.FIELD_TAKEN: _("Field %(field)s grows another crop, which must be harvested first."),
    Code.FIELD_CHANGED: _("Field %(field)s has changed since you saw it, so it was not harvested."),
    Code.PLAN_MISMATCH: _("You must plant exactly the cards that you receive."),
    Code.NOT_IN_HAND: _("You do not have those cards in your hand."),
    Code.TOO_FEW_CARDS: _("You must plant at least %(least_cards)s."),
    Code.TOO_MANY_CARDS: _("You can plant at most %(most_cards)s now."),
    Code.EMPTY_HANDED: _("Your hand was empty as the turn began, so you plant nothing this turn."),
    Code.TOO_FEW_COINS: _("That costs %(price)s, and you have %(coins)s."),
    Code.ALREADY_BOUGHT: _("You have bought that already, and it is sold only once to each player."),
    Code.SOLD_OUT: _("The fertilizer is sold out."),
    Code.ALREADY_FERTILIZED: _("A field can be fertilized only once."),
    Code.NO_CARDS_LEFT: _("There are no cards left to draw."),
    Code.MARKET_CLOSED: _("That market has closed."),
    Code.NOT_YOUR_MARKET: _("Only the player whose turn it is can do that."),
    Code.OWN_MARKET: _("You cannot buy in your own market."),
    Code.NO_CARDS_NAMED: _("Choose at least one card."),
    Code.NOT_ON_MARKET: _("That card is no longer on the market."),
    Code.CROP_NOT_IN_PLAY: _("That crop is not in this game."),
    Code.TOKEN_NOT_HELD: _("You do not hold that credit token."),
    Code.TOKEN_NOT_THEIRS: _("The other side does not hold that credit token."),
    Code.NO_SUCH_SEAT: _("Choose another player at this table."),
    Code.OFFER_GONE: _("That offer no longer stands."),
    Code.NOT_YOUR_OFFER: _("That offer is not yours."),
    Code.OFFERS_CLASH: _("Those offers cannot both be accepted."),
    Code.SAME_OFFER: _("You have made that very offer already."),
    Code.TOO_MANY_OFFERS: _("You have as many open offers as one player may: %(most)s. Change or withdraw one."),
    Code.ALREADY_CALLED: _("You have waited for everybody already. Make somebody an offer to wait for them again."),
    Code.NO_MORE_WAITS: _("You can wait only twice in a turn."),
    Code.NO_MORE_OFFERS: _("You have made as many offers as one player may in a turn: %(most)s."),
    Code.WINDOW_CLOSED: _("The wait for offers is over."),
    Code.TOO_MANY_ASKS: _("You have as many open offers as one player may: %(most)s. Change or withdraw one."),
    Code.PRICE_TOO_HIGH: _("A price can be at most %(most_cards)s."),
    Code.NO_ROOM_FOR_PRICE: _("You have no room to plant that price. Allow a field to be harvested for it."),
    Code.ASK_GONE: _("That offer no longer stands. Somebody may have accepted it first."),
    Code.ASK_NOT_FOR_YOU: _("That offer is not open to you."),
    Code.FALLBACK_INCOMPLETE: _("Say where every card that you keep is to be planted."),
    Code.NOT_AN_OPTION: _("The event does not allow that choice."),
    Code.NOT_IN_BURNT_PILE: _("Those crops are no longer in the burnt pile."),
    Code.NOT_SHOPPING_DAY: _("Shopping day is over."),
    Code.EMPTY_SWAP: _("Choose something to give or something to ask for."),
    Code.SWAP_GONE: _("That swap no longer stands."),
    Code.NOT_YOUR_SWAP: _("That swap is between other players, or is not yours to answer."),
    Code.TOO_MANY_SWAPS: _("You have proposed as many swaps as one player may today: %(most)s."),
}


def why(code: Code, **details: Any) -> str:
    """A reason in words, given the details that the rules send with its code."""
    values = dict(details)
    for key, value in details.items():
        if key == "field":
            values[key] = value + 1
        elif key in ("price", "coins"):
            values[key] = names.coins(value)
        elif key in ("least", "most"):
            values[f"{key}_cards"] = names.card_count(value)
    return names.fill(str(_REASONS[code]), **values)


def explain(refusal: Refusal) -> str:
    return why(Code(refusal.code), **refusal.details)
