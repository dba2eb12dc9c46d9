"""The event cards that fit in a few lines. To add one, define it here and put it in `CARDS`."""

from collections.abc import Callable, Sequence
from typing import Any, Final

from msgspec.structs import replace

from games.rules.jaliz.crops import CROPS, Cards, kinds
from games.rules.jaliz.events.kinds import Choice, Event, FieldChoice, ask_again
from games.rules.jaliz.events.recycling import RecyclingDay
from games.rules.jaliz.events.shopping import ShoppingDay
from games.rules.jaliz.fields import Field, Placement
from games.rules.jaliz.happenings import (
    CardsBurnt,
    CardStolen,
    CoinTaxed,
    Draw,
    FieldMarked,
    Mark,
    ModelFarmerWon,
    Reason,
    Source,
)
from games.rules.jaliz.public import Farm, Pick, left_of, right_of
from games.rules.jaliz.state import State


def sole(farms: Sequence[Farm], by: Callable[[Farm], Any]) -> Farm | None:
    """The one farm that has the most; None in a tie."""
    most = max(map(by, farms))
    leaders = [farm for farm in farms if by(farm) == most]
    return leaders[0] if len(leaders) == 1 else None


def take_from_field(state: State, owner: int, index: int, cards: int) -> str:
    field = state.farms[owner].fields[index]
    assert field.crop is not None
    state.set_field(owner, index, field.less(cards))
    return field.crop


class Crow(FieldChoice):
    """Burn one card from a field of your left neighbour."""

    key = "crow"
    no_pick = Reason.NEIGHBOUR_HAS_NO_CROPS

    def whose(self, seat: int, seats: int) -> int:
        return left_of(seat, seats)

    def strike(self, state: State, seat: int, owner: int, index: int, field: Field) -> None:
        crop = take_from_field(state, owner, index, 1)
        state.burn((crop,))
        state.tell(CardsBurnt(self.key, seat, owner, index, crop, 1))


class Gardener(Choice):
    """You may plant one card from your hand, where it fits without a harvest."""

    key = "gardener"
    required = False
    no_pick = Reason.EMPTY_HAND

    def concerns(self, state: State, seat: int) -> bool:
        # Passing over somebody whose cards fit nowhere would tell the table so.
        return state.farms[seat].hand_size > 0

    def picks(self, farms: Sequence[Farm], seat: int, hand: Cards) -> tuple[Pick, ...]:
        fields = farms[seat].fields
        return tuple(Pick(i, crop) for crop in kinds(hand) for i, field in enumerate(fields) if field.takes(crop))

    def carry_out(self, state: State, seat: int, pick: Pick) -> None:
        assert pick.crop is not None and pick.field is not None
        state.change_hand(seat, remove=(pick.crop,))
        state.plant(seat, (Placement(pick.crop, pick.field),), Source.GARDENER)


class Snow(FieldChoice):
    """Freeze one field of your right neighbour, even an empty one."""

    key = "snow"

    def whose(self, seat: int, seats: int) -> int:
        return right_of(seat, seats)

    def suits(self, field: Field) -> bool:
        return True

    def strike(self, state: State, seat: int, owner: int, index: int, field: Field) -> None:
        state.set_field(owner, index, replace(field, frozen=True))
        state.tell(FieldMarked(Mark.SNOW, seat, owner, index, field.crop))


class Drought(FieldChoice):
    """Burn every card in one of your fields. A player with an empty field is spared."""

    key = "drought"
    no_pick = Reason.SPARED

    def concerns(self, state: State, seat: int) -> bool:
        return all(field.cards for field in state.farms[seat].fields)

    def strike(self, state: State, seat: int, owner: int, index: int, field: Field) -> None:
        crop = take_from_field(state, owner, index, field.cards)
        state.burn((crop,) * field.cards)
        state.tell(CardsBurnt(self.key, seat, owner, index, crop, field.cards))


class Rain(FieldChoice):
    """Put rain on one of your fields that has cards and no fertilizer."""

    key = "rain"
    no_pick = Reason.NO_FIELD_FOR_RAIN

    def suits(self, field: Field) -> bool:
        return field.cards > 0 and not field.fertilizer

    def strike(self, state: State, seat: int, owner: int, index: int, field: Field) -> None:
        state.set_field(owner, index, replace(field, rain=True))
        state.tell(FieldMarked(Mark.RAIN, seat, owner, index, field.crop))


class ModelFarmer(Event):
    """The longest field, of at least three cards, wins this card. A tie goes to the other fields."""

    key = "model_farmer"
    shortest = 3

    def begin(self, state: State) -> None:
        def lengths(farm: Farm) -> list[int]:
            return sorted((field.cards for field in farm.fields if field.cards), reverse=True)

        if all(field.cards < self.shortest for farm in state.farms for field in farm.fields):
            return self.nothing(state, Reason.NO_LONG_FIELD)
        winner = sole(state.farms, by=lengths)
        if winner is None:
            return self.nothing(state, Reason.TIE)
        longest = max(winner.fields, key=lambda field: field.cards)
        assert longest.crop is not None
        state.change_farm(winner.seat, model_farmer=True)
        state.event_cards = tuple(key for key in state.event_cards if key != self.key)
        return state.tell(ModelFarmerWon(winner.seat, longest.crop, longest.cards))


class Thief(FieldChoice):
    """You may take one card from a field of your right neighbour into your hand."""

    key = "thief"
    required = False
    no_pick = Reason.NEIGHBOUR_HAS_NO_CROPS

    def whose(self, seat: int, seats: int) -> int:
        return right_of(seat, seats)

    def strike(self, state: State, seat: int, owner: int, index: int, field: Field) -> None:
        crop = take_from_field(state, owner, index, 1)
        state.change_hand(seat, add=(crop,))
        state.tell(CardStolen(seat, owner, index, crop))


class Breeding(Event):
    """The one player who grows the cheapest crop on the table marks it: it pays one more coin."""

    key = "breeding"

    def begin(self, state: State) -> None:
        grown = [field.crop for farm in state.farms for field in farm.fields if field.crop]
        if not grown:
            return self.nothing(state, Reason.NOTHING_GROWS)
        cheapest = max(grown, key=lambda crop: CROPS[crop].number)
        grower = sole(state.farms, by=lambda farm: any(field.crop == cheapest for field in farm.fields))
        if grower is None:
            return self.nothing(state, Reason.TIE)
        lengths = [field.cards if field.crop == cheapest else 0 for field in grower.fields]
        index = lengths.index(max(lengths))
        state.set_field(grower.seat, index, replace(grower.fields[index], breeding=True))
        return state.tell(FieldMarked(Mark.BREEDING, grower.seat, grower.seat, index, cheapest))


class Tax(Event):
    """The one richest player burns a coin."""

    key = "tax"

    def begin(self, state: State) -> None:
        richest = sole(state.farms, by=lambda farm: farm.coins)
        if richest is None:
            return self.nothing(state, Reason.TIE if any(farm.coins for farm in state.farms) else Reason.NO_COINS)
        state.burn_coins(richest.seat, 1)
        return state.tell(CoinTaxed(richest.seat))


class SeedSale(Choice):
    """The one player with the fewest cards in hand may draw three."""

    key = "seed_sale"
    required = False
    cards = 3

    def begin(self, state: State) -> None:
        poorest = sole(state.farms, by=lambda farm: -farm.hand_size)
        if poorest is None:
            self.nothing(state, Reason.TIE)
        else:
            ask_again(state, poorest.seat)

    def picks(self, farms: Sequence[Farm], seat: int, hand: Cards) -> tuple[Pick, ...]:
        return (Pick(),)

    def carry_out(self, state: State, seat: int, pick: Pick) -> None:
        state.draw(seat, self.cards, Draw.SEED_SALE)


CARDS: Final[tuple[Event, ...]] = (
    Crow(),
    Gardener(),
    Snow(),
    Drought(),
    Rain(),
    ShoppingDay(),
    ModelFarmer(),
    Thief(),
    RecyclingDay(),
    Breeding(),
    Tax(),
    SeedSale(),
)
