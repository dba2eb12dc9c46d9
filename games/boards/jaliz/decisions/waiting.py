"""The seller's step before waiting: whom to wait for, and what to do if nothing better comes."""

from django.utils.translation import gettext as _

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, Note, Toggle, move, tap
from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.deals import offer_in_words
from games.boards.jaliz.decisions import composing, controls, offer_list
from games.boards.jaliz.decisions.composing import Composed
from games.rules.jaliz import offers
from games.rules.jaliz.choices import SellChoice
from games.rules.jaliz.offers import OpenOffer, Otherwise


def _drafts(draft: Composed | None) -> tuple[OpenOffer, ...]:
    return (draft.offer,) if draft else ()


def _for_everybody(context: BoardContext, sell: SellChoice, draft: Composed | None) -> bool:
    """An offer to one player waits only for them, unless the seller says otherwise."""
    if chosen := context.draft.word("all"):
        return sell.may_call and chosen == "1"
    return sell.may_call and (draft is None or draft.offer.to is None)


def awaited(context: BoardContext, sell: SellChoice, draft: Composed | None) -> tuple[int, ...]:
    """The seats that a wait would be for. With none, the seller cannot wait."""
    return tuple(offers.awaited(context.view, _drafts(draft), _for_everybody(context, sell, draft)))


def choice_in_words(context: BoardContext, otherwise: Otherwise | None) -> tuple[Note, ...]:
    """What is done for the seller if nothing better comes, and the most that it can cost."""
    if otherwise is None:
        return (Note(_("When the others have answered, the turn comes back to you.")),)
    if otherwise.take:
        first = names.fill(
            _("If nothing better comes, you accept this and keep the rest: %(offer)s"),
            offer=offer_in_words(otherwise.take, context.reader),
        )
        tokens = controls.token_notes(context, *offer_list.own_tokens(context, otherwise.take))
    else:
        first, tokens = _("If nothing better comes, you keep what is left, which costs you no more than this:"), ()
    return (Note(first), *plans.steps(context.view.fields, otherwise.outcome.plan, warn=False), *tokens)


def stage(context: BoardContext, sell: SellChoice, draft: Composed | None) -> Stage | None:
    view, chosen = context.view, context.draft.word("else")
    seats = awaited(context, sell, draft)
    if not seats or (draft and not composing.may_send(context, draft)):
        return None
    answering = draft.answering if draft else None
    to_me = [each for each in offers.open_offers(view) if offers.is_for_me(view, each) and each != answering]
    to_me.sort(key=lambda offer: -offers.effect(view, offer).gain)
    takeable = to_me if view.options.haggling else []
    take = next((each for each in takeable if str(each.id) == chosen), None)
    # An offer that stands is never passed over unless the seller chooses so.
    keep = chosen == "keep" or not (chosen or to_me)
    kept = plans.plan_for(context, sell.cards) if keep else None
    if kept and plans.is_editing(context, kept):
        return plans.editor(context, kept, plans.back())
    otherwise = offers.if_nothing_better(view, take, kept) if take or keep else None
    choices = [
        Toggle(
            f"else{each.id}",
            names.fill(_("Accept: %(offer)s"), offer=offer_in_words(each, context.reader)),
            tap(**{"else": each.id}),
            each == take,
            seat=each.by,
        )
        for each in takeable
    ]
    choices = [
        Toggle("else-keep", _("Keep the cards"), tap(**{"else": "keep"}), keep),
        Toggle("else-ask", _("Come back to me"), tap(**{"else": "ask"}), otherwise is None),
        *choices,
    ]
    everybody, others = _for_everybody(context, sell, draft), None
    if sell.may_call and offers.awaited(view, _drafts(draft), False) not in (
        (),
        offers.awaited(view, _drafts(draft), True),
    ):
        others = Toggle("wait-all", _("Wait for everybody's offers"), tap(all=int(not everybody)), everybody)
    plan = otherwise.outcome.plan if otherwise else ()
    action = offers.wait(
        view,
        _drafts(draft),
        answering=answering,
        everybody=everybody,
        otherwise=otherwise,
        plans=(draft.plan,) if draft else (),
    )
    values: dict[str, object] = {
        "sending": offer_in_words(draft.offer, context.reader) if draft else "",
        "choices": choices,
        "others": others,
        "notes": choice_in_words(context, otherwise),
        "change": plans.change_fields(kept or ()),
        "open_offers": [] if takeable else [offer_in_words(each, context.reader) for each in to_me],
    }
    return Stage(
        _("Wait for offers"),
        names.fill(_("Your clock stops while you wait for %(names)s."), names=names.people(seats, context.reader)),
        "waiting",
        values,
        buttons=[
            Button("wait-back", _("Back"), tap(**{"wait": None, "else": None, "all": None})),
            Button(
                "start-waiting",
                _("Send and wait") if draft else _("Start waiting"),
                move(action),
                "saffron",
                plans.harvests_at_most(view.fields, plan),
            ),
        ],
        plan=plan,
    )
