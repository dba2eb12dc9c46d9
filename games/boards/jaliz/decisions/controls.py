"""Controls and lines that several stages share."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.boards.jaliz import names
from games.boards.jaliz.buttons import Button, Note, Press, Toggle, barred, tap
from games.boards.jaliz.cards import Card
from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.refusals import why
from games.rules.contract import TABLE
from games.rules.jaliz.crops import Cards, kinds, without
from games.rules.jaliz.public import Tokens
from games.rules.jaliz.refusals import Code


class OfferLine(NamedTuple):
    """An offer in a list, for `parts/offer.html`."""

    id: str
    author: int
    words: str
    pictures: Cards
    """What it brings the reader; for an offer between others, what is paid."""
    notes: tuple[Note, ...] = ()
    """What it would do for the reader."""
    buttons: tuple[Button, ...] = ()
    style: str = ""
    change_fields: Press | None = None
    """Opens the plan for what it brings."""


def pictured(cards: Cards, tokens: Tokens) -> Cards:
    return cards + ("token",) * len(tokens)


def market_choice(cards: Cards, picked: Cards) -> list[Card]:
    """The turned-up cards, each of which a tap adds to the draft's `take` or puts back. One always stays."""
    shown = []
    for place, crop in enumerate(cards):
        chosen = cards[: place + 1].count(crop) <= picked.count(crop)
        if not chosen:
            press = tap(take=(*picked, crop))
        else:
            press = tap(take=without(picked, [crop])) if len(picked) > 1 else barred(why(Code.NO_CARDS_NAMED))
        shown.append(Card(crop, 1, f"market{place}", press, int(chosen), place=f"market-{place}"))
    return shown


def flipped(chosen: Iterable[int], one: int) -> list[int]:
    """The numbers with this one added, or removed if it is there."""
    return sorted(set(chosen) ^ {one})


def token_toggles(context: BoardContext, own: Tokens, theirs: Tokens) -> list[Toggle]:
    """A toggle for each credit token that the reader could give, under `mine`, or ask for, under `theirs`."""
    toggles = []
    for key, held, sentence in (("mine", own, _("Add %(token)s")), ("theirs", theirs, _("Ask for %(token)s"))):
        chosen = context.draft.numbers(key, held)
        for owner in held:
            label = names.fill(sentence, token=names.token(owner, context.reader))
            toggles.append(
                Toggle(f"{key}{owner}", label, tap(**{key: flipped(chosen, owner)}), owner in chosen, "token")
            )
    return toggles


def token_notes(context: BoardContext, given: Tokens, received: Tokens) -> tuple[Note, ...]:
    """What giving and receiving these credit tokens can do to the reader's final score."""
    points, notes = context.view.options.numbers.token_points, []
    if given and points:
        notes.append(
            Note(
                names.fill(_("Paying with a token can cost you %(points)s."), points=names.points(points * len(given))),
                "loss",
            )
        )
    if received and points:
        notes.append(
            Note(names.fill(_("A token can gain you %(points)s."), points=names.points(points * len(received))), "gain")
        )
    return tuple(notes)


def wanted_cards(context: BoardContext, key: str, most: int) -> Cards:
    return context.draft.cards(key, context.view.crops * most, most)


def add_crop_choice(shown: Stage, context: BoardContext, key: str, most: int, label: str) -> None:
    """Let the reader choose cards from a hand that cannot be seen. The crops that they grow come first."""
    wanted, growing, crops = wanted_cards(context, key, most), {field.crop for field in context.view.fields}, []
    for crop in sorted(context.view.crops, key=lambda crop: crop not in growing):
        press = tap(**{key: (*wanted, crop)}) if len(wanted) < most else barred(why(Code.PRICE_TOO_HIGH, most=most))
        crops.append(Card(crop, 0, f"{key}-{crop}", press, wanted.count(crop), counts_up=True))
    shown.values |= {"crops": crops, "crops_label": label}
    for crop in kinds(wanted):
        remove = names.fill(_("Remove %(cards)s"), cards=names.counted(crop, 1))
        shown.removals.append(Button(f"fewer-{crop}", remove, tap(**{key: without(wanted, [crop])}), picture=crop))


def cancel(context: BoardContext) -> Button:
    return Button("cancel", _("Cancel"), tap(**context.draft.cleared()))


def waiting_for(context: BoardContext) -> str:
    view = context.view
    others = [prompt.actor for prompt in view.prompts if prompt.actor not in (context.reader.seat, TABLE)]
    sentence = (
        _("Waiting for you, and also for %(names)s.")
        if view.prompt and context.reader.seat is not None
        else _("Waiting for %(names)s.")
    )
    return names.fill(sentence, names=names.people(others, context.reader)) if others else ""
