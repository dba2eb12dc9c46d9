"""Somebody else's market: making an offer, answering an ask, passing, or just watching."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.boards.jaliz.deals import offer_in_words
from games.boards.jaliz.decisions.controls import ask_line, cancel, offer_line, stall, token_toggles, waiting_for
from games.boards.jaliz.drawing import Decision, Drawing, Picking
from games.boards.jaliz.names import told
from games.boards.jaliz.parts import NOTHING, barred, button, move, note, row, tap
from games.boards.jaliz.plans import change_plan, consequence, plan_for, planner
from games.boards.jaliz.refusals import why
from games.rules.jaliz.actions import AcceptAsk, MakeOffer, Pass, RefuseAsk, WithdrawOffer
from games.rules.jaliz.choices import AskChoice, BidChoice
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.planner import default_plan
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Market, Offer


def decision(at: Drawing, market: Market) -> Decision:
    bid, prompt = at.choices.bid, at.choices.prompt
    if market.window:
        title = told(at.reader, market.seller, _("You have called for offers"), _("%(name)s calls for offers"))
    else:
        title = told(at.reader, market.seller, _("Your market"), _("%(name)s's market"))
    if bid is None:
        lines = [*(ask_line(at, ask) for ask in market.asks), *(offer_line(at, offer) for offer in market.offers)]
        return Decision(title, waiting_for(at), stall(at, market.cards), body=lines)
    chosen = at.draft.number("deal")
    if ask := next((each for each in bid.asks if each.ask.id == chosen and not each.why_not), None):
        plan = plan_for(at, ask.ask.terms.cards)
        accept = button(f"accept{chosen}", _("Accept"), move(AcceptAsk(ask.ask.id, plan)), "primary")
        body = [ask_line(at, ask.ask), planner(at, plan), row(accept, cancel(at))]
        return Decision(title, _("Choose where to plant it."), stall(at, market.cards), body=body, plan=plan)
    old = next((offer for offer in bid.offers if offer.id == chosen), None)
    if (cards := at.draft.cards("take", bid.cards)) and (old or bid.offers_left):
        return _offering(at, title, bid, cards, old)
    mine = {each.ask.id: each for each in bid.asks}
    full = "" if bid.offers_left else why(Code.TOO_MANY_OFFERS, most=len(bid.offers))
    return Decision(
        title,
        full
        or (
            _("Choose a card to make an offer, or pass.")
            if prompt
            else f"{waiting_for(at)} {_('Choose a card to make an offer.')}"
        ),
        stall(at, market.cards, (), full),
        _("An offer is binding: if it is accepted, you pay and plant at once."),
        body=[
            *(_ask(at, mine[ask.id]) if ask.id in mine else ask_line(at, ask) for ask in market.asks),
            row(button("pass", _("Pass"), move(Pass(prompt.id)), "saffron")) if prompt else NOTHING,
            *(_own_offer(at, offer) if offer in bid.offers else offer_line(at, offer) for offer in market.offers),
        ],
    )


def _ask(at: Drawing, choice: AskChoice) -> SafeString:
    ask, about = choice.ask, f"deal{choice.ask.id}"
    refuse = button(f"refuse{ask.id}", _("Refuse"), move(RefuseAsk(ask.id)), about=about)
    if choice.why_not:
        accept = button(f"accept{ask.id}", _("Accept"), barred(why(choice.why_not)), about=about)
        return ask_line(at, ask, note(why(choice.why_not)), row(accept, refuse))
    plan = default_plan(at.choices.fields, ask.terms.cards)
    accept = button(f"accept{ask.id}", _("Accept"), move(AcceptAsk(ask.id, plan)), "primary", about=about)
    controls = row(accept, refuse, change_plan(f"plan{ask.id}", about, deal=ask.id, plan=None))
    return ask_line(at, ask, consequence(at.choices.fields, plan), controls)


def _own_offer(at: Drawing, offer: Offer) -> SafeString:
    about = f"deal{offer.id}"
    change = tap(deal=offer.id, take=offer.cards, pay=offer.payment, mine=offer.tokens, theirs=offer.seller_tokens)
    controls = row(
        button(f"change{offer.id}", _("Change"), change, about=about),
        button(f"withdraw{offer.id}", _("Withdraw"), move(WithdrawOffer(offer.id)), about=about),
    )
    return offer_line(at, offer, consequence(at.choices.fields, offer.plan, brief=True), controls)


def _offering(at: Drawing, title: str, bid: BidChoice, cards: Cards, old: Offer | None) -> Decision:
    payment, plan = at.draft.cards("pay", at.choices.hand), plan_for(at, cards)
    tokens, theirs = at.draft.numbers("mine", at.choices.tokens), at.draft.numbers("theirs", bid.seller.tokens)
    action = MakeOffer(bid.market, cards, plan, payment, tokens, theirs, old.id if old else None)
    offer = Offer(0, at.view.me.seat, cards, payment, tokens, theirs, plan)
    return Decision(
        title,
        _("Choose cards from your hand to pay with, or none to ask for a gift."),
        stall(at, bid.cards, cards),
        picking=Picking("pay", payment),
        tray=[
            note(offer_in_words(offer, at.reader), "summary", announce=at.tapped),
            planner(at, plan),
            row(
                button("offer", _("Replace my offer") if old else _("Make this offer"), move(action), "saffron"),
                cancel(at),
            ),
            row(
                *token_toggles(at, "mine", at.choices.tokens, _("Add %(token)s")),
                *token_toggles(at, "theirs", bid.seller.tokens, _("Ask for %(token)s")),
            ),
        ],
        plan=plan,
    )
