"""Controls that several decisions share."""

from collections.abc import Iterable

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.jaliz.crops import Cards, without
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Ask, Offer, Tokens
from games.ui.jaliz import names
from games.ui.jaliz.deals import ask_in_words, offer_in_words
from games.ui.jaliz.drawing import Drawing
from games.ui.jaliz.parts import NOTHING, barred, button, card, chip, deal, exchange, row, tap, together, toggle
from games.ui.jaliz.refusals import why
from jaliz_site.wording import number


def stall(context: Drawing, cards: Cards, picked: Cards | None = None, why_not: str = "") -> SafeString:
    """The turned-up cards. Given what is `picked`, a tap adds one to the draft's `take` or puts it back."""
    drawn, fresh = [], ("stage",) in context.fresh
    for place, crop in enumerate(cards):
        if picked is None:
            drawn.append(card(crop, fresh=fresh))
            continue
        is_picked = cards[: place + 1].count(crop) <= picked.count(crop)
        press = barred(why_not) if why_not else tap(take=without(picked, [crop]) if is_picked else (*picked, crop))
        drawn.append(card(crop, id=f"market{place}", press=press, picked=int(is_picked), fresh=fresh))
    return together(drawn)


def offer_line(context: Drawing, offer: Offer, *details: SafeString) -> SafeString:
    art = exchange(offer.payment, len(offer.tokens), offer.cards, len(offer.seller_tokens))
    return deal(
        f"deal{offer.id}",
        art,
        offer_in_words(offer, context.reader),
        *details,
        fresh=("deal", offer.id) in context.fresh,
    )


def ask_line(context: Drawing, ask: Ask, *details: SafeString) -> SafeString:
    terms = ask.terms
    art = exchange(terms.price, len(terms.tokens), terms.cards, len(terms.seller_tokens))
    words = ask_in_words(context.view.active, terms, context.reader)
    return deal(f"deal{ask.id}", art, words, *details, fresh=("deal", ask.id) in context.fresh)


def flipped(chosen: Iterable[int], one: int) -> list[int]:
    return sorted(set(chosen) ^ {one})


def token_toggles(context: Drawing, key: str, held: Tokens, sentence: str) -> list[SafeString]:
    """`sentence` names the token as `token`."""
    chosen, toggles = context.draft.numbers(key, held), []
    for owner in held:
        label = names.fill(sentence, token=names.token(owner, context.reader))
        toggles.append(toggle(f"{key}{owner}", label, tap(**{key: flipped(chosen, owner)}), owner in chosen, "token"))
    return toggles


def wanted_cards(context: Drawing, key: str, most: int) -> Cards:
    return context.draft.cards(key, context.choices.crops * most, most)


def crop_chooser(context: Drawing, key: str, most: int, label: str) -> SafeString:
    """Any crops in play, for cards wanted from a hand that cannot be seen."""
    wanted, chips = wanted_cards(context, key, most), []
    for crop in context.choices.crops:
        count = wanted.count(crop)
        press = tap(**{key: (*wanted, crop)}) if len(wanted) < most else barred(why(Code.PRICE_TOO_HIGH, most=most))
        mark, heard = (number(count), names.counted(crop, count)) if count else ("", "")
        chips.append(chip(crop, mark, label=heard, id=f"{key}-{crop}", press=press))
    clear = button(f"{key}-clear", _("Clear"), tap(**{key: None}), "quiet") if wanted else NOTHING
    return row(*chips, clear, label=label, id=key)


def cancel(context: Drawing) -> SafeString:
    return button("cancel", _("Cancel"), tap(**context.draft.cleared()), "quiet")


def waiting_for(context: Drawing) -> str:
    others = [prompt.actor for prompt in context.view.prompts if prompt.actor != context.view.seat]
    sentence = _("Waiting for you, and also for %(names)s.") if context.view.prompt else _("Waiting for %(names)s.")
    return names.fill(sentence, names=names.people(others, context.reader)) if others else ""
