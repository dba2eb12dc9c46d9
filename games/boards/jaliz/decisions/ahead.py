"""What a player can settle before they leave the table: their next planting, and the orders suggested to them."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.jaliz import names, order_words, plans, rows
from games.boards.jaliz.buttons import Button, barred, order, tap
from games.boards.jaliz.context import BoardContext, Picking, Preview, Stage
from games.boards.jaliz.decisions import controls
from games.boards.jaliz.order_form import fingerprint
from games.boards.jaliz.refusals import why
from games.boards.jaliz.rows import Good
from games.bots.jaliz.advice import may_plant_ahead, suggested_orders
from games.bots.jaliz.orders import Orders
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Plan, cards_of, plan_holds
from games.rules.jaliz.planner import preview, reaping
from games.rules.jaliz.refusals import Code


class OrderRow(NamedTuple):
    """One wanted crop: how many, and the most cards to pay for each."""

    goods: tuple[Good, ...]
    price: str
    words: str


class Suggestion(NamedTuple):
    """The orders that would suit the reader's fields and hand, for `parts/suggestion.html`."""

    rows: tuple[OrderRow, ...]
    spare: tuple[Good, ...]
    spare_words: str
    skips: bool
    """The orders also pass on markets that have nothing for them."""
    buttons: tuple[Button, ...]


def _saved_plan(context: BoardContext) -> Plan:
    orders: Orders | None = context.scene.orders
    return orders.ahead.plan if orders and orders.ahead else ()


def reserved_cards(context: BoardContext) -> Cards:
    """The cards of the hand that the reader has planted ahead."""
    return cards_of(_saved_plan(context))


def _most_cards(context: BoardContext) -> int:
    return may_plant_ahead(context.view) if context.scene.orders is not None and context.scene.choices else 0


def stage(context: BoardContext) -> Stage | None:
    """The stage for planting ahead, while the reader has it open and has no prompt to answer."""
    draft, view = context.draft, context.view
    if not draft.word("ahead"):
        return None
    if not (most := _most_cards(context)) or _saved_plan(context):
        draft.drop("ahead", "next", "way")
        return None
    if context.choices.prompt:
        return None
    planting = plans.choose(context, context.chosen("next", view.hand, most))
    press = order(ahead=(fingerprint(planting.plan), *plans.write_plan(planting.plan)))
    save = Button("save-ahead", _("Plant ahead"), press if planting.plan else barred(why(Code.TOO_FEW_CARDS, least=1)))
    harvests = preview(view.fields, planting.plan).harvests
    return Stage(
        _("Plant ahead"),
        "stages/planting",
        {"face": context.reader.face(view.me.seat), "asked": _("Choose now, and it is planted when your turn comes.")},
        buttons=[controls.back(context), plans.harvesting(save._replace(style="saffron"), harvests)],
        picking=Picking("next", most),
        preview=planting,
        plants_by_field=bool(planting.plan),
    )


def add_to(shown: Stage, context: BoardContext) -> None:
    """While nothing is asked of the reader, offer them their orders and a planting ahead."""
    orders, view = context.scene.orders, context.view
    if orders is None or not context.scene.choices:
        return
    if context.scene.points_at_orders:
        shown.template, shown.words, shown.picking = "stages/planting", "", None
        shown.values = {"suggestion": suggestion(context)}
        return
    if context.choices.prompt or not shown.is_idle:
        return
    # Among bots the turn is back in seconds, so nobody is about to leave.
    if any(map(context.is_person, context.others)):
        shown.values["suggestion"] = suggestion(context)
    wanted = tuple(want.crop for want in orders.wants)
    label = pgettext("standing orders, on a small button", "Orders")
    shown.buttons.append(Button("open-orders", label, tap(show="orders"), picture=wanted[0] if wanted else "orders"))
    cleared = [each for index in orders.harvestable(view.fields) if (each := reaping(view.fields[index], index))]
    shown.preview = shown.preview._replace(at_stake=(*shown.preview.at_stake, *(cleared if wanted else ())))
    if plan := _saved_plan(context):
        words = names.fill(_("When your turn comes, you will plant %(cards)s."), cards=names.cards(cards_of(plan)))
        shown.buttons.append(Button("plant-ahead", _("Cancel planting"), order(ahead=None), spoken=words))
        if plan_holds(view.fields, plan):
            at_stake = (*shown.preview.at_stake, *preview(view.fields, plan).harvests)
            shown.preview = Preview(shown.preview.plan or plan, at_stake)
    elif most := _most_cards(context):
        shown.buttons.append(Button("plant-ahead", _("Plant ahead"), tap(ahead=1), picture="field"))
        shown.picking = shown.picking or Picking("next", most, {"ahead": 1})


def suggestion(context: BoardContext) -> Suggestion | None:
    """Each row is what will be stored for its crop, whether the suggestion adds it or it was there before."""
    suggested = suggested_orders(context.scene.orders, context.view)
    if suggested is None:
        return None
    spare, crops = suggested.payable(context.view.hand), [want.crop for want in suggested.wants]
    no = Button("refuse-suggestion", _("No, thanks"), order(refuse=crops))
    press = order(suggested=fingerprint((suggested.wants, suggested.spare)))
    yes = Button("take-suggestion", _("Yes, buy"), press, "primary", about="suggestion")
    return Suggestion(
        tuple(
            OrderRow(
                rows.goods((want.crop,) * want.cards), order_words.price(want.pay), order_words.want_in_words(want)
            )
            for want in suggested.wants
        ),
        rows.goods(spare),
        names.fill(_("Pay only from %(cards)s."), cards=names.cards(spare)),
        suggested.screen_calls or suggested.pass_calls,
        (yes,) if context.scene.points_at_orders else (no, yes),
    )
