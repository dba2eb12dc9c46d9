"""Shopping day: proposing swaps, answering and countering them, and being done."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.jaliz.actions import AcceptSwap, DeclineSwap, Pass, ProposeSwap, WithdrawSwap
from games.rules.jaliz.choices import Partner, ShopChoice, SwapChoice
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Swap
from games.ui.jaliz.deals import swap_in_words
from games.ui.jaliz.decisions.controls import cancel, crop_chooser, token_toggles, wanted_cards
from games.ui.jaliz.drawing import Decision, Drawing, Picking
from games.ui.jaliz.names import fill
from games.ui.jaliz.parts import NOTHING, barred, button, deal, exchange, move, note, row, tap
from games.ui.jaliz.refusals import why


def add_to(shown: Decision, context: Drawing, shop: ShopChoice) -> None:
    partner = next((each for each in shop.partners if each.seat == context.draft.number("to")), None)
    if partner and shop.swaps_left:
        _propose(shown, context, shop, partner)
        return
    shown.coaching = _("Swapped cards go to hands. Nobody sees more of your hand than you offer.")
    shown.body += [_received(context, shop, choice) for choice in shop.received]
    shown.body += [_sent(context, shop, swap) for swap in shop.sent]
    if shop.swaps_left:
        partners = (
            button(f"to{each.seat}", context.reader.names[each.seat], tap(to=each.seat)) for each in shop.partners
        )
        shown.body.append(row(*partners, label=_("Propose a swap to"), id="to"))
    else:
        shown.body.append(note(_("You have proposed as many swaps as one player may today.")))
    if prompt := context.choices.prompt:
        label = _("Decline the rest and be done") if shop.received else _("I am done")
        shown.body.append(row(button("pass", label, move(Pass(prompt.id, shop.newest_swap)), "saffron")))
    swaps = context.view.event.swaps if context.view.event else ()
    shown.body += [_line(context, swap) for swap in swaps if context.view.seat not in (swap.seat, swap.to)]


def _line(context: Drawing, swap: Swap, *details: SafeString) -> SafeString:
    art = exchange(swap.give, len(swap.give_tokens), swap.want, len(swap.want_tokens))
    return deal(
        f"deal{swap.id}", art, swap_in_words(swap, context.reader), *details, fresh=("deal", swap.id) in context.fresh
    )


def _received(context: Drawing, shop: ShopChoice, choice: SwapChoice) -> SafeString:
    swap, about = choice.swap, f"deal{choice.swap.id}"
    accept = barred(why(choice.why_not)) if choice.why_not else move(AcceptSwap(swap.id))
    counter = tap(
        deal=swap.id, to=swap.seat, pay=swap.want, want=swap.give, mine=swap.want_tokens, theirs=swap.give_tokens
    )
    controls = row(
        button(f"accept{swap.id}", _("Accept"), accept, "primary", about=about),
        button(f"decline{swap.id}", _("Decline"), move(DeclineSwap(swap.id)), about=about),
        button(f"counter{swap.id}", _("Counter"), counter, about=about) if shop.swaps_left else NOTHING,
    )
    return _line(context, swap, note(why(choice.why_not)) if choice.why_not else NOTHING, controls)


def _sent(context: Drawing, shop: ShopChoice, swap: Swap) -> SafeString:
    about = f"deal{swap.id}"
    change = tap(
        deal=swap.id, to=swap.to, pay=swap.give, want=swap.want, mine=swap.give_tokens, theirs=swap.want_tokens
    )
    controls = row(
        button(f"change{swap.id}", _("Change"), change, about=about) if shop.swaps_left else NOTHING,
        button(f"withdraw{swap.id}", _("Withdraw"), move(WithdrawSwap(swap.id)), about=about),
    )
    return _line(context, swap, controls)


def _propose(shown: Decision, context: Drawing, shop: ShopChoice, partner: Partner) -> None:
    give, want = context.draft.cards("pay", context.choices.hand), wanted_cards(context, "want", shop.most_wanted)
    mine, theirs = (
        context.draft.numbers("mine", context.choices.tokens),
        context.draft.numbers("theirs", partner.tokens),
    )
    replaceable = [swap.id for swap in shop.sent] + [each.swap.id for each in shop.received]
    replaces = next(iter(context.draft.numbers("deal", replaceable)), None)
    if give or want or mine or theirs:
        press = move(ProposeSwap(shop.round, partner.seat, give, want, mine, theirs, replaces))
        words = swap_in_words(Swap(0, context.view.me.seat, partner.seat, give, want, mine, theirs), context.reader)
    else:
        words = why(Code.EMPTY_SWAP)
        press = barred(words)
    name = context.reader.names[partner.seat]
    shown.words = fill(_("Choose what you want from %(name)s, and what you give from your hand."), name=name)
    shown.body.append(crop_chooser(context, "want", shop.most_wanted, _("You want")))
    shown.picking = Picking("pay", give)
    shown.tray = [
        note(words, "summary", announce=context.tapped),
        row(button("propose", _("Propose this swap"), press, "saffron"), cancel(context)),
        row(
            *token_toggles(context, "mine", context.choices.tokens, _("Add %(token)s")),
            *token_toggles(context, "theirs", partner.tokens, _("Ask for %(token)s")),
        ),
    ]
