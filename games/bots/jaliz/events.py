"""A bot's answers to the event cards."""

from collections.abc import Iterator
from typing import Final

from msgspec.structs import replace

from games.bots.jaliz.buying import spare_cards
from games.bots.jaliz.evaluator import Evaluator, promise
from games.rules.contract import Action, Prompt
from games.rules.jaliz import RULES
from games.rules.jaliz.actions import AcceptSwap, Choose, Pass, ProposeSwap, RankPicks
from games.rules.jaliz.choices import PickChoice, RankChoice, ShopChoice
from games.rules.jaliz.crops import Cards, in_order, kinds, without
from games.rules.jaliz.fields import Field
from games.rules.jaliz.public import Pick, Swap

MOST_PROPOSALS: Final = 2
"""The most swaps to propose, since each may call a person back to the table."""


def answer(evaluator: Evaluator, prompt: Prompt) -> Action:
    choices = RULES.choices(evaluator.view)
    if choices.shop:
        return _shop(evaluator, choices.shop, prompt)
    if choices.rank:
        return rank(evaluator, choices.rank)
    assert choices.pick is not None
    choice = choices.pick
    if not choice.picks:
        return Pass(prompt.id)
    best = best_pick(evaluator, choice)
    return Choose(prompt.id, best) if prompt.required or _gain(evaluator, choice, best) >= 0 else Pass(prompt.id)


def best_pick(evaluator: Evaluator, choice: PickChoice) -> Pick:
    return max(choice.picks, key=lambda pick: _gain(evaluator, choice, pick))


def _gain(evaluator: Evaluator, choice: PickChoice, pick: Pick) -> float:
    if (index := pick.field) is None:
        return 0.0
    field = evaluator.view.farms[choice.owner].fields[index]

    def mine(changed: Field, hand: Cards = evaluator.hand) -> float:
        return evaluator.worth_with(index, changed, hand) - evaluator.now

    harm = promise(field) - promise(field.less(1))
    match choice.event, pick.crop, field.crop:
        case "gardener", str(crop), _:
            return mine(field.sown(crop), without(evaluator.hand, (crop,)))
        case "drought", _, _:
            return mine(field.cleared())
        case "rain", _, _:
            return mine(replace(field, rain=True))
        case "snow", _, _:
            # Freezing the field that they could best spare makes them harvest a better one.
            return field.worth.coins - promise(field) if field.crop else 0.0
        case "thief", _, str(crop):
            return _hand_gain(evaluator, (crop,)) + harm / (evaluator.view.seats - 1)
    return harm


def _hand_gain(evaluator: Evaluator, gets: Cards, gives: Cards = ()) -> float:
    hand = in_order(without(evaluator.hand, gives) + gets)
    return evaluator.worth(evaluator.fields, hand) - evaluator.now


def rank(evaluator: Evaluator, choice: RankChoice) -> RankPicks:
    return RankPicks(choice.prompt, tuple(sorted(choice.crops, key=lambda crop: -_hand_gain(evaluator, (crop,)))))


def _shop(evaluator: Evaluator, choice: ShopChoice, prompt: Prompt) -> Action:
    payable = [each.swap for each in choice.received if not each.why_not]
    best = max(payable, key=lambda swap: _swap_gain(evaluator, swap), default=None)
    if best and _swap_gain(evaluator, best) > evaluator.margin:
        return AcceptSwap(best.id)
    event = evaluator.view.event
    assert event is not None
    made = event.proposed.count(evaluator.seat)
    proposals = list(_proposals(evaluator, choice))
    if evaluator.seat not in event.done and choice.swaps_left and made < min(MOST_PROPOSALS, len(proposals)):
        return proposals[made]
    return Pass(prompt.id, choice.newest_swap)


def _swap_gain(evaluator: Evaluator, swap: Swap) -> float:
    tokens = len(swap.give_tokens) - len(swap.want_tokens)
    rival = evaluator.rival_gain(swap.seat, swap.want, (), -tokens)
    return _hand_gain(evaluator, swap.give, swap.want) + tokens * evaluator.token - rival


def _proposals(evaluator: Evaluator, choice: ShopChoice) -> Iterator[ProposeSwap]:
    """Swaps to propose: a spare card to somebody who grows it, for a crop that the bot grows and they do not."""
    wanted = sorted(
        kinds(field.crop for field in evaluator.fields if field.crop), key=lambda c: -_hand_gain(evaluator, (c,))
    )
    for card in spare_cards(evaluator):
        for partner in choice.partners:
            farm = evaluator.view.farms[partner.seat]
            theirs = [field.crop for field in farm.fields]
            want = next((crop for crop in wanted if crop not in theirs), None)
            if (
                want
                and card in theirs
                and farm.hand_size
                and _hand_gain(evaluator, (want,), (card,)) > evaluator.margin
            ):
                yield ProposeSwap(choice.round, farm.seat, (card,), (want,))
                break
