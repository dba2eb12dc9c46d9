"""The stage on Shopping day: proposing swaps, answering and countering them, and being done."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.jaliz import names
from games.boards.jaliz.buttons import Button, Note, Toggle, barred, move, tap
from games.boards.jaliz.context import BoardContext, Picking, Stage
from games.boards.jaliz.deals import swap_in_words
from games.boards.jaliz.decisions import controls
from games.boards.jaliz.decisions.controls import OfferLine, pictured
from games.boards.jaliz.refusals import why
from games.rules.jaliz.actions import AcceptSwap, DeclineSwap, Pass, ProposeSwap, WithdrawSwap
from games.rules.jaliz.choices import Partner, ShopChoice, SwapChoice
from games.rules.jaliz.public import Swap
from games.rules.jaliz.refusals import Code


def stage(context: BoardContext, shop: ShopChoice) -> Stage:
    view, prompt = context.view, context.choices.prompt
    partner = next((each for each in shop.partners if each.seat == context.draft.number("to")), None)
    if partner and shop.swaps_left:
        return _proposing(context, shop, partner)
    between_others = [
        swap for swap in (view.event.swaps if view.event else ()) if view.seat not in (swap.seat, swap.to)
    ]
    partners = [
        Toggle(f"to{each.seat}", context.reader.names[each.seat], tap(to=each.seat), False, seat=each.seat)
        for each in shop.partners
        if shop.swaps_left
    ]
    shown = Stage(
        str(names.EVENT_NAMES["shopping_day"]),
        str(names.EVENT_TEXTS["shopping_day"]) if prompt else controls.waiting_for(context),
        "shopping",
        {
            "received": [_received(context, shop, choice) for choice in shop.received],
            "partners": partners,
            "swaps": [_sent(context, shop, swap) for swap in shop.sent]
            + [_line(context, swap) for swap in between_others],
        },
    )
    if prompt:
        label = _("Decline the rest and be done") if shop.received else _("I am done")
        shown.buttons.append(Button("pass", label, move(Pass(prompt.id, shop.newest_swap))))
    return shown


def _line(context: BoardContext, swap: Swap, notes: tuple[Note, ...] = (), *buttons: Button) -> OfferLine:
    words = swap_in_words(swap, context.reader)
    return OfferLine(f"deal{swap.id}", swap.seat, words, pictured(swap.give, swap.give_tokens), notes, buttons)


def _received(context: BoardContext, shop: ShopChoice, choice: SwapChoice) -> OfferLine:
    swap, about = choice.swap, f"deal{choice.swap.id}"
    accept = barred(why(choice.why_not)) if choice.why_not else move(AcceptSwap(swap.id))
    buttons = [Button(f"accept{swap.id}", pgettext("offer", "Accept"), accept, "primary", about=about)]
    if shop.swaps_left:
        terms = tap(
            deal=swap.id, to=swap.seat, pay=swap.want, want=swap.give, mine=swap.want_tokens, theirs=swap.give_tokens
        )
        buttons.append(Button(f"counter{swap.id}", pgettext("offer", "Counter"), terms, about=about))
    buttons.append(Button(f"decline{swap.id}", pgettext("offer", "Decline"), move(DeclineSwap(swap.id)), about=about))
    notes = (
        (Note(why(choice.why_not)),)
        if choice.why_not
        else controls.token_notes(context, swap.want_tokens, swap.give_tokens)
    )
    return _line(context, swap, notes, *buttons)


def _sent(context: BoardContext, shop: ShopChoice, swap: Swap) -> OfferLine:
    about, buttons = f"deal{swap.id}", []
    if shop.swaps_left:
        terms = tap(
            deal=swap.id, to=swap.to, pay=swap.give, want=swap.want, mine=swap.give_tokens, theirs=swap.want_tokens
        )
        buttons.append(Button(f"change{swap.id}", _("Change"), terms, about=about))
    buttons.append(Button(f"withdraw{swap.id}", _("Withdraw"), move(WithdrawSwap(swap.id)), about=about))
    return _line(context, swap, (), *buttons)


def _proposing(context: BoardContext, shop: ShopChoice, partner: Partner) -> Stage:
    draft, view = context.draft, context.view
    give, want = draft.cards("pay", view.hand), controls.wanted_cards(context, "want", shop.most_wanted)
    mine, theirs = draft.numbers("mine", view.me.tokens), draft.numbers("theirs", partner.tokens)
    replaceable = [swap.id for swap in shop.sent] + [each.swap.id for each in shop.received]
    replaces = next(iter(draft.numbers("deal", replaceable)), None)
    notes, press = [], barred(why(Code.EMPTY_SWAP))
    if give or want or mine or theirs:
        press = move(ProposeSwap(shop.round, partner.seat, give, want, mine, theirs, replaces))
        words = swap_in_words(Swap(0, view.me.seat, partner.seat, give, want, mine, theirs), context.reader)
        notes = [Note(words), *controls.token_notes(context, mine, theirs)]
    name = context.reader.names[partner.seat]
    shown = Stage(
        str(names.EVENT_NAMES["shopping_day"]),
        names.fill(_("Choose what you want from %(name)s, and what you give from your hand."), name=name),
        "compose",
        {"tokens": controls.token_toggles(context, view.me.tokens, partner.tokens)},
        notes,
        [controls.cancel(context), Button("propose", _("Propose this swap"), press, "saffron")],
        picking=Picking("pay", give),
    )
    controls.add_crop_choice(shown, context, "want", shop.most_wanted, _("You want"))
    return shown
