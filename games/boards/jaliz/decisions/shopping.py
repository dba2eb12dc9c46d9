"""The stage on Shopping day: proposing swaps, answering and countering them, and being done."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.jaliz import names, rows
from games.boards.jaliz.buttons import Button, Toggle, barred, move, tap
from games.boards.jaliz.context import BoardContext, Picking, Stage
from games.boards.jaliz.deals import swap_in_words
from games.boards.jaliz.decisions import controls
from games.boards.jaliz.refusals import why
from games.boards.jaliz.rows import Row
from games.rules.jaliz.actions import AcceptSwap, DeclineSwap, Pass, ProposeSwap, WithdrawSwap
from games.rules.jaliz.choices import ShopChoice
from games.rules.jaliz.crops import less
from games.rules.jaliz.public import Swap
from games.rules.jaliz.refusals import Code


def stage(context: BoardContext, shop: ShopChoice) -> Stage:
    view, reader, prompt = context.view, context.reader, context.choices.prompt
    if (to := context.draft.numbers("to", context.others)) and shop.swaps_left:
        return _proposing(context, shop, to[0])
    chosen = next((each for each in shop.received if each.swap.id == context.draft.number("deal")), None)
    between_others = [
        swap for swap in (view.event.swaps if view.event else ()) if view.seat not in (swap.seat, swap.to)
    ]
    values: dict[str, object] = {
        "rows": [_received(context, shop, each.swap, each == chosen) for each in shop.received]
        + [_sent(context, swap) for swap in shop.sent],
        "others": [_row(context, swap)._replace(style="other", to=reader.face(swap.to)) for swap in between_others],
        "partners": [
            Toggle(f"to{seat}", reader.names[seat], tap(to=seat, deal=None), False, face=reader.face(seat))
            for seat in context.others
            if shop.swaps_left
        ],
    }
    shown = Stage(str(names.EVENT_NAMES["shopping_day"]), "stages/shopping", values, style="market")
    shown.words = _("Tap an offer") if shop.received and not chosen else ""
    shown.spoken = swap_in_words(chosen.swap, reader) if chosen else controls.waiting_for(context)
    if chosen:
        accept = barred(why(chosen.why_not)) if chosen.why_not else move(AcceptSwap(chosen.swap.id))
        shown.buttons = [
            Button("decline", _("No, thanks"), move(DeclineSwap(chosen.swap.id))),
            Button("accept", pgettext("offer", "Accept"), accept, "saffron"),
        ]
    elif prompt:
        label = _("Decline the rest and be done") if shop.received else _("I am done")
        shown.buttons = [Button("pass", label, move(Pass(prompt.id, shop.newest_swap)))]
    return shown


def _row(context: BoardContext, swap: Swap) -> Row:
    """From the reader's side if it is made to them, and otherwise from its author's."""
    reader, is_to_me = context.reader, swap.to == context.view.seat
    missing = less(swap.want, context.view.hand) if is_to_me else ()
    given = rows.or_nothing(rows.goods(swap.give, swap.give_tokens))
    wanted = rows.or_nothing(rows.goods(swap.want, swap.want_tokens, missing))
    seat = swap.to if swap.seat == context.view.seat else swap.seat
    sides = (wanted, given) if is_to_me else (given, wanted)
    return Row(f"offer{swap.id}", reader.face(seat), reader.names[seat], swap_in_words(swap, reader), *sides)


def _received(context: BoardContext, shop: ShopChoice, swap: Swap, chosen: bool) -> Row:
    row = _row(context, swap)._replace(press=tap(deal=None if chosen else swap.id), chosen=chosen)
    terms = tap(
        deal=swap.id, to=swap.seat, pay=swap.want, want=swap.give, mine=swap.want_tokens, theirs=swap.give_tokens
    )
    haggle = Button(f"haggle{swap.id}", _("Haggle"), terms, about=f"{row.id}-words")
    return row._replace(button=haggle if shop.swaps_left else None)


def _sent(context: BoardContext, swap: Swap) -> Row:
    row = _row(context, swap)
    label = pgettext("my own offer", "Cancel")
    cancel = Button(f"withdraw{swap.id}", label, move(WithdrawSwap(swap.id)), about=f"{row.id}-words")
    return row._replace(style="own", button=cancel)


def _proposing(context: BoardContext, shop: ShopChoice, to: int) -> Stage:
    draft, view, held = context.draft, context.view, context.view.farms[to].tokens
    give, want = context.chosen("pay", view.hand), controls.wanted_cards(context)
    mine, theirs = draft.numbers("mine", view.me.tokens), draft.numbers("theirs", held)
    replaces = next(iter(draft.numbers("deal", [each.swap.id for each in shop.received])), None)
    swap, is_empty = Swap(0, view.me.seat, to, give, want, mine, theirs), not (give or want or mine or theirs)
    press = (
        barred(why(Code.EMPTY_SWAP))
        if is_empty
        else move(ProposeSwap(shop.round, to, give, want, mine, theirs, replaces))
    )
    values: dict[str, object] = {
        "tokens": controls.token_toggles(context, held),
        "row": None if is_empty else _row(context, swap)._replace(style="own", button=controls.erase(context)),
        "crops": controls.crop_choice(context),
    }
    return Stage(
        names.fill(_("Swap with %(name)s"), name=context.reader.names[to]),
        "stages/pricing",
        values,
        words=_("Pay from your hand"),
        buttons=[controls.back(context), Button("send", _("Send"), press, "saffron")],
        style="whole swapping",
        picking=Picking("pay"),
        spoken="" if is_empty else swap_in_words(swap, context.reader),
    )
