"""Calling for offers: the asks that go with the call, and its fallback."""

from collections.abc import Iterator
from typing import Final

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.rules.jaliz.actions import CallForOffers
from games.rules.jaliz.choices import SellChoice
from games.rules.jaliz.fields import Clearance
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Terms, Tokens
from games.rules.jaliz.window import price_plan
from games.ui.jaliz import names
from games.ui.jaliz.deals import ask_in_words
from games.ui.jaliz.decisions.controls import cancel, crop_chooser, flipped, stall, token_toggles
from games.ui.jaliz.draft import Draft
from games.ui.jaliz.drawing import Decision, Drawing
from games.ui.jaliz.parts import NOTHING, barred, button, deal, exchange, move, note, row, tap, toggle
from games.ui.jaliz.plans import consequence, plan_for, planner
from games.ui.jaliz.refusals import why

_ASK_KEYS: Final = ("take", "price", "to", "theirs", "mine", "clear")
"""The draft's keys for the ask in hand. A finished ask is their values packed into one word of `asks`."""


def decision(context: Drawing, sell: SellChoice) -> Decision:
    finished = {
        word: terms for word in context.draft.words("asks") if (terms := _terms(context, sell, _unpacked(word)))
    }
    finished = dict(list(finished.items())[: sell.most_asks - 1])
    current = _terms(context, sell, context.draft)
    asks = tuple(dict.fromkeys([*finished.values(), *([current] if current else [])]))
    fallback = None if context.draft.word("back") else plan_for(context, sell.cards)
    named = [terms.to for terms in asks if terms.to is not None]
    all_named = bool(asks) and len(named) == len(asks)
    asked_only = all_named and not context.draft.word("all")
    press = move(CallForOffers(sell.market, asks, fallback, asked_only))
    if any(price_plan(context.view.me, terms) is None for terms in asks):
        press = barred(why(Code.NO_ROOM_FOR_PRICE))
    falls_back = _("If no offer comes in, plant what is left and end my turn")
    everybody = toggle(
        "call-all", _("Ask the others to bid as well"), tap(all=1 if asked_only else None), not asked_only
    )
    label, words = _("Call for offers"), _("Choose a card to name a price or give it away, or just call for offers.")
    if asked_only:
        whom = names.people(dict.fromkeys(named), context.reader)
        label, words = _("Send"), names.fill(_("The turn will wait only for %(names)s."), names=whom)
    return Decision(
        _("Trade or give"),
        words,
        stall(context, sell.cards, current.cards if current else ()),
        _("The first player to accept an ask gets the card. With no price, it is a gift."),
        body=[
            *(_finished(context, place, list(finished), terms) for place, terms in enumerate(finished.values())),
            *(_editor(context, sell, current, list(finished)) if current else ()),
            row(everybody) if all_named else NOTHING,
            row(toggle("fallback", falls_back, tap(back=1 if fallback else None), bool(fallback))),
            planner(context, fallback or ()),
            row(button("send-call", label, press, "saffron"), cancel(context)),
        ],
        plan=fallback or (),
    )


def _unpacked(word: str) -> Draft:
    values = word.replace(".", ",").split("-")
    return Draft(" ".join(f"{key}:{value}" for key, value in zip(_ASK_KEYS, values, strict=False)))


def _packed(draft: Draft) -> str:
    return "-".join(".".join(draft.words(key)) for key in _ASK_KEYS)


def _tokens_of(sell: SellChoice, to: int | None) -> Tokens:
    """Tokens are asked of one player, since only their holder could accept."""
    return next((buyer.tokens for buyer in sell.buyers if buyer.seat == to), ())


def _terms(context: Drawing, sell: SellChoice, draft: Draft) -> Terms | None:
    cards = draft.cards("take", sell.cards)
    if not cards:
        return None
    to = next(iter(draft.numbers("to", [buyer.seat for buyer in sell.buyers])), None)
    ripe = {each.field: each.contents for each in context.choices.harvests if each.contents and not each.why_not}
    return Terms(
        cards,
        draft.cards("price", context.choices.crops * sell.most_price, sell.most_price),
        to,
        draft.numbers("theirs", _tokens_of(sell, to)),
        draft.numbers("mine", context.choices.tokens),
        tuple(Clearance(index, ripe[index]) for index in draft.numbers("clear", ripe)),
    )


def _line(context: Drawing, id: str, terms: Terms, *details: SafeString) -> SafeString:
    art = exchange(terms.price, len(terms.tokens), terms.cards, len(terms.seller_tokens))
    return deal(id, art, ask_in_words(context.view.active, terms, context.reader), *details)


def _finished(context: Drawing, place: int, words: list[str], terms: Terms) -> SafeString:
    press = tap(asks=words[:place] + words[place + 1 :])
    return _line(context, f"ask{place}", terms, row(button(f"drop{place}", _("Remove"), press, about=f"ask{place}")))


def _editor(context: Drawing, sell: SellChoice, terms: Terms, finished: list[str]) -> Iterator[SafeString]:
    anybody = toggle("to-all", _("Anybody"), tap(to=None), terms.to is None)
    buyers = (
        toggle(f"to{b.seat}", context.reader.names[b.seat], tap(to=b.seat), terms.to == b.seat) for b in sell.buyers
    )
    yield row(anybody, *buyers, label=_("Whom do you ask?"), id="to")
    yield crop_chooser(context, "price", sell.most_price, _("Your price, or none for a gift"))
    yield row(
        *token_toggles(context, "theirs", _tokens_of(sell, terms.to), _("Ask for %(token)s")),
        *token_toggles(context, "mine", context.choices.tokens, _("Add %(token)s")),
    )
    if terms.may_harvest or price_plan(context.view.me, replace(terms, may_harvest=())) is None:
        cleared = [leave.field for leave in terms.may_harvest]
        fields = (
            toggle(f"clear{i}", names.field_name(i), tap(clear=flipped(cleared, i)), i in cleared, each.contents.crop)
            for i, each in enumerate(context.choices.harvests)
            if each.contents and not each.why_not
        )
        yield row(*fields, label=_("Fields that may be harvested to plant the price"), id="clear")
    yield note(ask_in_words(context.view.active, terms, context.reader), "summary", announce=context.tapped)
    plan = price_plan(context.view.me, terms)
    if plan is None:
        yield note(why(Code.NO_ROOM_FOR_PRICE), "loss", announce=context.tapped)
        return
    yield consequence(context.choices.fields, plan, announce=context.tapped)
    another = tap(asks=[*finished, _packed(context.draft)], **dict.fromkeys(_ASK_KEYS))
    yield row(button("another", _("Add another ask"), another)) if len(finished) + 1 < sell.most_asks else NOTHING
