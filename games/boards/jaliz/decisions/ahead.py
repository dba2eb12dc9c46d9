"""What a player can settle between their turns: their next planting, and the orders suggested to them."""

from django.utils.translation import gettext as _

from games.boards.jaliz import names, order_words, plans
from games.boards.jaliz.buttons import Button, barred, order, tap
from games.boards.jaliz.context import BoardContext, Picking, Reminder, Stage
from games.boards.jaliz.order_form import fingerprint
from games.boards.jaliz.refusals import why
from games.bots.jaliz.advice import may_plant_ahead, suggested_orders
from games.bots.jaliz.orders import Orders
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Plan, cards_of
from games.rules.jaliz.public import Phase
from games.rules.jaliz.refusals import Code


def _saved_plan(context: BoardContext) -> Plan:
    orders: Orders | None = context.scene.orders
    return orders.ahead.plan if orders and orders.ahead else ()


def reserved_cards(context: BoardContext) -> Cards:
    """The cards of the hand that the reader has planted ahead."""
    return cards_of(_saved_plan(context))


def _most_cards(context: BoardContext) -> int:
    return may_plant_ahead(context.view) if context.scene.orders is not None and context.scene.choices else 0


def stage(context: BoardContext) -> Stage | None:
    """The stage for choosing the next planting, while the reader is at it and nothing else is asked of them."""
    draft, view = context.draft, context.view
    if not draft.word("ahead"):
        return None
    if not (most := _most_cards(context)) or _saved_plan(context):
        draft.drop("ahead", "next", "plan", "edit")
        return None
    if context.choices.prompt:
        return None
    cards = draft.cards("next", view.hand, most)
    plan = plans.plan_for(context, cards)
    if plan:
        label = names.fill(_("Plant %(cards)s when my turn comes"), cards=names.cards(cards))
        press = order(ahead=(fingerprint(plan), *plans.write_plan(plan)))
        save = Button("save-ahead", label, press, "saffron", plans.harvests_in_brief(view.fields, plan))
    else:
        save = Button("save-ahead", _("Choose cards to plant"), barred(why(Code.TOO_FEW_CARDS, least=1)))
    save = plans.confirmed(context, save, plan)
    if plans.is_editing(context, plan):
        return plans.editor(context, plan, plans.back(), save)
    return Stage(
        _("Plant ahead"),
        _("Choose your next planting. Nobody sees it until your turn, when your market opens without waiting for you."),
        values={"notes": plans.steps(view.fields, plan), "change": plans.change_fields(plan)},
        buttons=[Button("cancel", _("Cancel"), tap(**draft.cleared())), save],
        picking=Picking("next", cards, most, why(Code.TOO_MANY_CARDS, most=most)),
        plan=plan,
    )


def add_to(shown: Stage, context: BoardContext) -> None:
    """While the reader only watches, offer them a planting ahead and suggested orders, and recall those set."""
    orders, view = context.scene.orders, context.view
    if orders is None or not context.scene.choices or context.choices.prompt or context.choices.sell:
        return
    if context.draft.word("ahead") or view.phase not in (Phase.PLANT, Phase.MARKET):
        return
    if plan := _saved_plan(context):
        words = names.fill(_("When your turn comes, you will plant %(cards)s."), cards=names.cards(cards_of(plan)))
        shown.reminders.append(
            Reminder("ahead", words, Button("plant-ahead", _("Cancel"), order(ahead=None), about="ahead"))
        )
    elif _most_cards(context):
        shown.buttons.append(
            Button("plant-ahead", _("Plant ahead"), tap(ahead=1, show=None), detail=_("Choose your next planting now"))
        )
    # The open drawer of orders shows the suggestion itself.
    suggested = None if context.draft.word("show") == "orders" else suggestion(context)
    if suggested and view.active == view.left and not (context.choices.bid and context.choices.bid.asks):
        shown.suggestion = suggested
    elif suggested:
        shown.reminders.append(suggested)
    elif orders.wants:
        shown.reminders.append(Reminder("wanted", order_words.reminder(orders)))


def suggestion(context: BoardContext) -> Reminder | None:
    """The orders that would suit the reader's fields and hand, with the button that sets them."""
    suggested = suggested_orders(context.scene.orders, context.view)
    if suggested is None:
        return None
    press = order(suggested=fingerprint((suggested.wants, suggested.spare)))
    accept = Button("take-suggestion", _("Yes, do that"), press, "primary", about="suggestion")
    return Reminder("suggestion", order_words.suggestion(suggested, context.view), accept)
