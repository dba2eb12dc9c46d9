"""What a player is asked to do, in words that suit the page, the ear and a mail alike."""

from typing import Final

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.contract import Reader
from games.boards.jaliz import names
from games.boards.jaliz.deals import offer_in_words, swap_in_words
from games.boards.jaliz.names import fill
from games.rules.contract import Prompt
from games.rules.jaliz.choices import PickChoice, PlantChoice, SellChoice, choices_of
from games.rules.jaliz.offers import effect, is_for_me, open_offers
from games.rules.jaliz.public import Question
from games.rules.jaliz.view import View
from jaliz_site.wording import listed, number

MOST_OFFERS_QUOTED: Final = 6
"""Of more offers than this, the best are quoted."""


def ask(prompt: Prompt, view: View, reader: Reader) -> str:
    choices = choices_of(view)
    if choices.plant:
        return ask_to_plant(choices.plant)
    if view.market:
        offers = [offer for offer in open_offers(view) if is_for_me(view, offer)]
        offers.sort(key=lambda offer: -effect(view, offer).gain)
        terms = [offer_in_words(offer, reader) for offer in offers[:MOST_OFFERS_QUOTED]]
        if choices.sell:
            return " ".join([_ask_to_sell(choices.sell), *terms])
        if terms:
            sentence = _("%(name)s is selling %(cards)s, and is waiting for your answer.")
        else:
            sentence = _("%(name)s is waiting for offers for %(cards)s. Make one, or pass.")
        return " ".join([fill(sentence, name=reader.names[view.active], cards=names.cards(view.market.cards)), *terms])
    if choices.pick:
        return ask_to_pick(choices.pick, reader)
    if prompt.kind == Question.RECYCLING:
        return ask_to_recycle(prompt)
    swaps = [swap_in_words(each.swap, reader) for each in choices.shop.received] if choices.shop else []
    return " ".join([_("It is Shopping day. Swap cards with the others, and say when you are done."), *swaps])


def ask_to_plant(plant: PlantChoice) -> str:
    if not plant.most:
        return (
            _("You have nothing to plant. Finish when you are ready.")
            if plant.final
            else _("You have nothing to plant. Go on to the market.")
        )
    if plant.final:
        sentence = _("You may plant up to %(cards)s before the final harvest.")
    elif not plant.least:
        sentence = _("Plant up to %(cards)s, or go on to the market.")
    else:
        # Translators: the counts are a list such as "1, 2, or 3".
        sentence = ngettext(
            "Plant %(counts)s card from your hand.", "Plant %(counts)s cards from your hand.", plant.most
        )
        return fill(sentence, counts=listed(map(number, range(plant.least, plant.most + 1)), "or"))
    return fill(sentence, cards=names.card_count(plant.most))


def _ask_to_sell(sell: SellChoice) -> str:
    if offers := len(sell.offers):
        sentence = ngettext(
            "Your market has %(cards)s, and you have %(count)s offer. Trade, or keep the cards.",
            "Your market has %(cards)s, and you have %(count)s offers. Trade, or keep the cards.",
            offers,
        )
    elif sell.may_call:
        sentence = _("Your market has %(cards)s. Keep the cards, or make an offer.")
    else:
        sentence = _("Your market still has %(cards)s. Keep the cards to end your turn.")
    return fill(sentence, cards=names.cards(sell.cards), count=offers)


def ask_to_pick(pick: PickChoice, reader: Reader) -> str:
    match pick.event:
        case "crow":
            sentence = _("Choose a field of %(name)s, your left neighbour. Your crow eats one card from it.")
        case "snow":
            sentence = _("Choose a field of %(name)s, your right neighbour, to freeze.")
        case "thief":
            sentence = _("You may steal one card from a field of %(name)s, your right neighbour.")
        case "drought":
            sentence = _("Choose which of your fields the drought burns.")
        case "rain":
            sentence = _("Choose which of your fields gets the rain.")
        case "gardener" if pick.picks:
            sentence = _("The gardener lets you plant one card from your hand.")
        case "gardener":
            sentence = _("The gardener has come, but no card in your hand fits a field. You can only pass.")
        case "seed_sale":
            sentence = _("You have the fewest cards, so you may draw three at the seed sale.")
        case _:
            return str(names.EVENT_TEXTS[pick.event])
    return fill(sentence, name=reader.names[pick.owner])


def ask_to_recycle(prompt: Prompt) -> str:
    if prompt.required:
        return _("Choose a card from the burnt pile to take into your hand.")
    return _("Rank the cards that you would like from the burnt pile, or wait to choose when your time comes.")
