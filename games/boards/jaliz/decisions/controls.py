"""Controls that several decisions share."""

from collections.abc import Iterable

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.boards.jaliz import names
from games.boards.jaliz.deals import ask_in_words, offer_in_words
from games.boards.jaliz.drawing import Drawing
from games.boards.jaliz.parts import NOTHING, barred, button, card, chip, deal, exchange, row, tap, together, toggle
from games.boards.jaliz.refusals import why
from games.rules.jaliz.crops import Cards, without
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Ask, Offer, Tokens
from jaliz_site.wording import number


def stall(at: Drawing, cards: Cards, picked: Cards | None = None, why_not: str = "") -> SafeString:
    """The turned-up cards. Given what is `picked`, a tap adds one to the draft's `take` or puts it back."""
    drawn, fresh = [], ("stage",) in at.fresh
    for place, crop in enumerate(cards):
        if picked is None:
            drawn.append(card(crop, fresh=fresh))
            continue
        is_picked = cards[: place + 1].count(crop) <= picked.count(crop)
        press = barred(why_not) if why_not else tap(take=without(picked, [crop]) if is_picked else (*picked, crop))
        drawn.append(card(crop, id=f"market{place}", press=press, picked=int(is_picked), fresh=fresh))
    return together(drawn)


def offer_line(at: Drawing, offer: Offer, *details: SafeString) -> SafeString:
    art = exchange(offer.payment, len(offer.tokens), offer.cards, len(offer.seller_tokens))
    return deal(
        f"deal{offer.id}", art, offer_in_words(offer, at.reader), *details, fresh=("deal", offer.id) in at.fresh
    )


def ask_line(at: Drawing, ask: Ask, *details: SafeString) -> SafeString:
    terms = ask.terms
    art = exchange(terms.price, len(terms.tokens), terms.cards, len(terms.seller_tokens))
    words = ask_in_words(at.view.active, terms, at.reader)
    return deal(f"deal{ask.id}", art, words, *details, fresh=("deal", ask.id) in at.fresh)


def flipped(chosen: Iterable[int], one: int) -> list[int]:
    return sorted(set(chosen) ^ {one})


def token_toggles(at: Drawing, key: str, held: Tokens, sentence: str) -> list[SafeString]:
    """`sentence` names the token as `token`."""
    chosen, toggles = at.draft.numbers(key, held), []
    for owner in held:
        label = names.fill(sentence, token=names.token(owner, at.reader))
        toggles.append(toggle(f"{key}{owner}", label, tap(**{key: flipped(chosen, owner)}), owner in chosen, "token"))
    return toggles


def wanted_cards(at: Drawing, key: str, most: int) -> Cards:
    return at.draft.cards(key, at.choices.crops * most, most)


def crop_chooser(at: Drawing, key: str, most: int, label: str) -> SafeString:
    """Any crops in play, for cards wanted from a hand that cannot be seen."""
    wanted, chips = wanted_cards(at, key, most), []
    for crop in at.choices.crops:
        count = wanted.count(crop)
        press = tap(**{key: (*wanted, crop)}) if len(wanted) < most else barred(why(Code.PRICE_TOO_HIGH, most=most))
        mark, heard = (number(count), names.counted(crop, count)) if count else ("", "")
        chips.append(chip(crop, mark, label=heard, id=f"{key}-{crop}", press=press))
    clear = button(f"{key}-clear", _("Clear"), tap(**{key: None}), "quiet") if wanted else NOTHING
    return row(*chips, clear, label=label, id=key)


def cancel(at: Drawing) -> SafeString:
    return button("cancel", _("Cancel"), tap(**at.draft.cleared()), "quiet")


def waiting_for(at: Drawing) -> str:
    others = [prompt.actor for prompt in at.view.prompts if prompt.actor != at.view.seat]
    sentence = _("Waiting for you, and also for %(names)s.") if at.view.prompt else _("Waiting for %(names)s.")
    return names.fill(sentence, names=names.people(others, at.reader)) if others else ""
