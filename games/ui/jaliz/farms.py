"""Fields as plots of soil, each player's farm, and the reader's hand."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.fields import Field, Plan
from games.rules.jaliz.table import Farm, Item, Phase
from games.ui.contract import Reader
from games.ui.jaliz import names
from games.ui.jaliz.drawing import Drawing, Picking
from games.ui.jaliz.names import fill
from games.ui.jaliz.parts import (
    NOTHING,
    barred,
    card,
    heap,
    part,
    per_language,
    picture,
    pictures,
    render,
    tap,
    together,
)
from jaliz_site.wording import number, signed

MOST_PICTURED = 12


@per_language
def plot(
    field: Field,
    index: int,
    *,
    id: str = "",
    press: SafeString = NOTHING,
    coming: Cards = (),
    doomed: bool = False,
    fresh: bool = False,
) -> SafeString:
    """`coming` are the cards that a plan puts here, and `doomed` says that it harvests what is here first."""
    marks = [
        (picture(art), label)
        for art, label, present in (
            ("fertilizer", _("Fertilized"), field.fertilizer),
            ("event-snow", _("Frozen"), field.frozen),
            ("event-rain", _("Rained on"), field.rain),
            ("event-breeding", _("Breeding bonus"), field.breeding),
        )
        if present
    ]
    return render(
        "parts/plot",
        id=id,
        press=press,
        field=field,
        name=names.field_name(index),
        contents=names.counted(field.crop, field.cards) if field.crop else _("Empty"),
        plants=pictures([field.crop] * min(field.cards, MOST_PICTURED)) if field.crop else "",
        pays=fill(_("Pays %(coins)s"), coins=names.coins(field.worth.coins)),
        ripe=field.worth.coins > 0,
        prospect=_prospect(field),
        marks=marks,
        coming=pictures(coming[:MOST_PICTURED]),
        doomed=doomed,
        fresh=fresh,
    )


def _prospect(field: Field) -> str:
    worth = field.worth
    if worth.to_next is None or worth.next_coins is None:
        return _("Fully grown")
    # Translators: what a field would gain in coins, as in "2 more cards: +1". Keep it short.
    sentence = ngettext("%(count)s more card: %(gain)s", "%(count)s more cards: %(gain)s", worth.to_next)
    return fill(sentence, count=worth.to_next, gain=signed(worth.next_coins - worth.coins))


def _belongings(farm: Farm, reader: Reader) -> SafeString:
    tokens = tuple(
        None if owner == farm.seat else (reader.names[owner], names.token(owner, reader)) for owner in farm.tokens
    )
    return _counters(farm.coins, farm.hand_size, tokens, farm.tractor, farm.model_farmer)


@per_language
def _counters(
    coins: int, cards: int, tokens: tuple[tuple[str, str] | None, ...], tractor: bool, model_farmer: bool
) -> SafeString:
    """A token is its owner's name and its own; None is the farm's own token."""
    in_hand = fill(_("%(cards)s in hand"), cards=names.card_count(cards))
    items = [("coin", number(coins), names.coins(coins)), ("", number(cards), in_hand)]
    items += [("token", *(token or ("", _("Own credit token")))) for token in tokens]
    if tractor:
        items.append(("tractor", "", str(names.ITEM_NAMES[Item.TRACTOR])))
    if model_farmer:
        items.append(("event-model_farmer", "", str(names.EVENT_NAMES["model_farmer"])))
    return render("parts/belongings", items=[(art and picture(art), text, label) for art, text, label in items])


def _standing(context: Drawing, seat: int) -> tuple[tuple[str, ...], bool]:
    """The words beside a player's name, and whether it is their turn."""
    view, tags = context.view, []
    active = seat == view.active and view.phase in (Phase.PLANT, Phase.MARKET)
    if seat != view.seat:
        if any(prompt.actor == seat for prompt in context.scene.prompts):
            tags.append(_("Deciding"))
        if view.options.advanced and seat in (view.left, view.right):
            tags.append(_("Your left neighbour") if seat == view.left else _("Your right neighbour"))
    if context.scene.tags and context.scene.tags[seat]:
        tags.append(str(context.scene.tags[seat]))
    return tuple(tags), active


def farm(context: Drawing, seat: int, plan: Plan = ()) -> SafeString:
    land, mine = context.view.farms[seat], seat == context.view.seat
    plots = []
    for index, field in enumerate(land.fields):
        fresh = ("field", seat, index) in context.fresh
        if mine and context.choices.harvests:
            here = [placement for placement in plan if placement.field == index]
            last_harvest = max((place for place, each in enumerate(here) if each.harvest), default=None)
            coming = tuple(each.crop for each in here[last_harvest:])
            press = tap(show=f"field{index}")
            doomed = last_harvest is not None
            plots.append(plot(field, index, id=f"field{index}", press=press, coming=coming, doomed=doomed, fresh=fresh))
        else:
            plots.append(plot(field, index, fresh=fresh))
    tags, active = _standing(context, seat)
    return part(
        "farm",
        seat=str(seat),
        name=_("Your farm") if mine else context.reader.names[seat],
        mine=mine,
        tags=tags,
        active=active,
        fresh=("farm", seat) in context.fresh,
        belongings=_belongings(land, context.reader),
        plots=together(plots),
        hand=heap(context.view.hands[seat]) if context.view.hands and not mine else NOTHING,
    )


def hand(context: Drawing, picking: Picking | None) -> SafeString:
    cards, piles = context.view.hand, []
    for crop in kinds(cards):
        count, fresh = cards.count(crop), ("hand", crop) in context.fresh
        if picking is None:
            piles.append(card(crop, count, fresh=fresh))
        else:
            press, picked = _picks(picking, crop, count), picking.picked.count(crop)
            piles.append(card(crop, count, id=f"hand-{crop}", press=press, picked=picked, fresh=fresh))
    return part(
        "hand", title=_("Your hand"), empty=_("Your hand is empty."), cards=together(piles), resting=not picking
    )


def _picks(picking: Picking, crop: str, held: int) -> SafeString:
    """Each tap takes one more of the pile, and when no more can be taken puts them all back."""
    picked = picking.picked
    if picked.count(crop) < held and len(picked) < picking.most:
        return tap(**{picking.key: (*picked, crop)})
    if crop in picked:
        return tap(**{picking.key: [card for card in picked if card != crop]})
    return barred(picking.why_no_more)
