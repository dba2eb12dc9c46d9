"""Answers to the event cards."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from games.policies.jaliz.buying import spare_cards
from games.policies.jaliz.judge import Judge, promise
from games.rules.contract import Action, Prompt
from games.rules.jaliz import RULES
from games.rules.jaliz.actions import AcceptSwap, Choose, Pass, ProposeSwap, RankPicks
from games.rules.jaliz.choices import PickChoice, RankChoice, ShopChoice
from games.rules.jaliz.crops import Cards, in_order, kinds, without
from games.rules.jaliz.fields import Field
from games.rules.jaliz.public import Pick, Swap

MOST_PROPOSALS: Final = 2
"""Each may call a person back to the table."""


def answer(judge: Judge, prompt: Prompt) -> Action:
    choices = RULES.choices(judge.view)
    if choices.shop:
        return _shop(judge, choices.shop, prompt)
    if choices.rank:
        return rank(judge, choices.rank)
    assert choices.pick is not None
    choice = choices.pick
    if not choice.picks:
        return Pass(prompt.id)
    best = best_pick(judge, choice)
    return Choose(prompt.id, best) if prompt.required or _gain(judge, choice, best) >= 0 else Pass(prompt.id)


def best_pick(judge: Judge, choice: PickChoice) -> Pick:
    return max(choice.picks, key=lambda pick: _gain(judge, choice, pick))


def _gain(judge: Judge, choice: PickChoice, pick: Pick) -> float:
    if (index := pick.field) is None:
        return 0.0
    field = judge.view.farms[choice.owner].fields[index]

    def mine(changed: Field, hand: Cards = judge.hand) -> float:
        return judge.worth_with(index, changed, hand) - judge.now

    harm = promise(field) - promise(field.less(1))
    match choice.event, pick.crop, field.crop:
        case "gardener", str(crop), _:
            return mine(field.sown(crop), without(judge.hand, (crop,)))
        case "drought", _, _:
            return mine(field.cleared())
        case "rain", _, _:
            return mine(replace(field, rain=True))
        case "snow", _, _:
            # Freezing the field that they could best spare makes them harvest a better one.
            return field.worth.coins - promise(field) if field.crop else 0.0
        case "thief", _, str(crop):
            return _hand_gain(judge, (crop,)) + harm / (judge.view.seats - 1)
    return harm


def _hand_gain(judge: Judge, gets: Cards, gives: Cards = ()) -> float:
    hand = in_order(without(judge.hand, gives) + gets)
    return judge.worth(judge.fields, hand) - judge.now


def rank(judge: Judge, choice: RankChoice) -> RankPicks:
    return RankPicks(choice.prompt, tuple(sorted(choice.crops, key=lambda crop: -_hand_gain(judge, (crop,)))))


def _shop(judge: Judge, choice: ShopChoice, prompt: Prompt) -> Action:
    payable = [each.swap for each in choice.received if not each.why_not]
    best = max(payable, key=lambda swap: _swap_gain(judge, swap), default=None)
    if best and _swap_gain(judge, best) > judge.margin:
        return AcceptSwap(best.id)
    event = judge.view.event
    assert event is not None
    made = event.proposed.count(judge.seat)
    proposals = list(_proposals(judge, choice))
    if judge.seat not in event.done and choice.swaps_left and made < min(MOST_PROPOSALS, len(proposals)):
        return proposals[made]
    return Pass(prompt.id, choice.newest_swap)


def _swap_gain(judge: Judge, swap: Swap) -> float:
    tokens = len(swap.give_tokens) - len(swap.want_tokens)
    rival = judge.rival_gain(swap.seat, swap.want, (), -tokens)
    return _hand_gain(judge, swap.give, swap.want) + tokens * judge.token - rival


def _proposals(judge: Judge, choice: ShopChoice) -> Iterator[ProposeSwap]:
    """Each spare card to somebody who grows it, for a crop that grows here and not there."""
    wanted = sorted(kinds(field.crop for field in judge.fields if field.crop), key=lambda c: -_hand_gain(judge, (c,)))
    for card in spare_cards(judge):
        for partner in choice.partners:
            farm = judge.view.farms[partner.seat]
            theirs = [field.crop for field in farm.fields]
            want = next((crop for crop in wanted if crop not in theirs), None)
            if want and card in theirs and farm.hand_size and _hand_gain(judge, (want,), (card,)) > judge.margin:
                yield ProposeSwap(choice.round, farm.seat, (card,), (want,))
                break
