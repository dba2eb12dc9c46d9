"""Somebody else's market: making an offer, answering an ask, passing, or just watching."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.jaliz.actions import AcceptAsk, MakeOffer, Pass, RefuseAsk, WithdrawOffer
from games.rules.jaliz.choices import AskChoice, BidChoice
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.planner import default_plan
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Market, Offer
from games.ui.jaliz.deals import offer_in_words
from games.ui.jaliz.decisions.controls import ask_line, cancel, offer_line, stall, token_toggles, waiting_for
from games.ui.jaliz.drawing import Decision, Drawing, Picking
from games.ui.jaliz.names import told
from games.ui.jaliz.parts import NOTHING, barred, button, move, note, row, tap
from games.ui.jaliz.plans import change_plan, consequence, plan_for, planner
from games.ui.jaliz.refusals import why


def decision(context: Drawing, market: Market) -> Decision:
    bid, prompt = context.choices.bid, context.choices.prompt
    if market.window:
        title = told(context.reader, market.seller, _("You have called for offers"), _("%(name)s calls for offers"))
    else:
        title = told(context.reader, market.seller, _("Your market"), _("%(name)s's market"))
    if bid is None:
        lines = [
            *(ask_line(context, ask) for ask in market.asks),
            *(offer_line(context, offer) for offer in market.offers),
        ]
        return Decision(title, waiting_for(context), stall(context, market.cards), body=lines)
    chosen = context.draft.number("deal")
    if ask := next((each for each in bid.asks if each.ask.id == chosen and not each.why_not), None):
        plan = plan_for(context, ask.ask.terms.cards)
        accept = button(f"accept{chosen}", _("Accept"), move(AcceptAsk(ask.ask.id, plan)), "primary")
        body = [ask_line(context, ask.ask), planner(context, plan), row(accept, cancel(context))]
        return Decision(title, _("Choose where to plant it."), stall(context, market.cards), body=body, plan=plan)
    old = next((offer for offer in bid.offers if offer.id == chosen), None)
    if (cards := context.draft.cards("take", bid.cards)) and (old or bid.offers_left):
        return _offering(context, title, bid, cards, old)
    mine = {each.ask.id: each for each in bid.asks}
    full = "" if bid.offers_left else why(Code.TOO_MANY_OFFERS, most=len(bid.offers))
    return Decision(
        title,
        full
        or (
            _("Choose a card to make an offer, or pass.")
            if prompt
            else f"{waiting_for(context)} {_('Choose a card to make an offer.')}"
        ),
        stall(context, market.cards, (), full),
        _("An offer is binding: if it is accepted, you pay and plant at once."),
        body=[
            *(_ask(context, mine[ask.id]) if ask.id in mine else ask_line(context, ask) for ask in market.asks),
            row(button("pass", _("Pass"), move(Pass(prompt.id)), "saffron")) if prompt else NOTHING,
            *(
                _own_offer(context, offer) if offer in bid.offers else offer_line(context, offer)
                for offer in market.offers
            ),
        ],
    )


def _ask(context: Drawing, choice: AskChoice) -> SafeString:
    ask, about = choice.ask, f"deal{choice.ask.id}"
    refuse = button(f"refuse{ask.id}", _("Refuse"), move(RefuseAsk(ask.id)), about=about)
    if choice.why_not:
        accept = button(f"accept{ask.id}", _("Accept"), barred(why(choice.why_not)), about=about)
        return ask_line(context, ask, note(why(choice.why_not)), row(accept, refuse))
    plan = default_plan(context.choices.fields, ask.terms.cards)
    accept = button(f"accept{ask.id}", _("Accept"), move(AcceptAsk(ask.id, plan)), "primary", about=about)
    controls = row(accept, refuse, change_plan(f"plan{ask.id}", about, deal=ask.id, plan=None))
    return ask_line(context, ask, consequence(context.choices.fields, plan), controls)


def _own_offer(context: Drawing, offer: Offer) -> SafeString:
    about = f"deal{offer.id}"
    change = tap(deal=offer.id, take=offer.cards, pay=offer.payment, mine=offer.tokens, theirs=offer.seller_tokens)
    controls = row(
        button(f"change{offer.id}", _("Change"), change, about=about),
        button(f"withdraw{offer.id}", _("Withdraw"), move(WithdrawOffer(offer.id)), about=about),
    )
    return offer_line(context, offer, consequence(context.choices.fields, offer.plan, brief=True), controls)


def _offering(context: Drawing, title: str, bid: BidChoice, cards: Cards, old: Offer | None) -> Decision:
    payment, plan = context.draft.cards("pay", context.choices.hand), plan_for(context, cards)
    tokens, theirs = (
        context.draft.numbers("mine", context.choices.tokens),
        context.draft.numbers("theirs", bid.seller.tokens),
    )
    action = MakeOffer(bid.market, cards, plan, payment, tokens, theirs, old.id if old else None)
    offer = Offer(0, context.view.me.seat, cards, payment, tokens, theirs, plan)
    return Decision(
        title,
        _("Choose cards from your hand to pay with, or none to ask for a gift."),
        stall(context, bid.cards, cards),
        picking=Picking("pay", payment),
        tray=[
            note(offer_in_words(offer, context.reader), "summary", announce=context.tapped),
            planner(context, plan),
            row(
                button("offer", _("Replace my offer") if old else _("Make this offer"), move(action), "saffron"),
                cancel(context),
            ),
            row(
                *token_toggles(context, "mine", context.choices.tokens, _("Add %(token)s")),
                *token_toggles(context, "theirs", bid.seller.tokens, _("Ask for %(token)s")),
            ),
        ],
        plan=plan,
    )
