"""The strong bot's weights, in coins unless they are shares."""

from typing import Final

RENT: Final = 0.2
"""What another crop would make of a field in a round."""
TRADED: Final = 0.25
"""The share of the others' markets that it can buy."""
UNPLANTED: Final = 0.15
"""The cost of using up one of a turn's plantings."""
LOOSE: Final = 0.5
"""The share of its promise that a set in the hand has before it is sown."""
CURRENCY: Final = 0.02
"""Any card in the hand, as something to pay with."""
FADE: Final = 0.7
"""Each further set in the hand waits longer for a field."""
NEXT_CROP: Final = 0.7
"""The share of a set that counts towards resowing the field of its own crop."""
DUMP_NOW: Final = 0.8
"""The chance of having to clear the cheapest field, when its own market is next."""
DUMP_LATER: Final = 0.5
"""The same, at any other time."""
LAST_HOPE: Final = 0.4
"""The share of a round's growth that is left after its last turn."""
RIVAL_PAYS: Final = 0.15
"""What a card paid costs a rival."""
MARGIN: Final = 0.03
"""The least gain worth a deal."""
SAVING: Final = 0.5
"""The most to lose by an early harvest that pays for the third field."""
FIELD_TURNS: Final = 2
"""The turns that the third field needs to pay for itself."""
SEEDS_TURNS: Final = 3
"""The same for seeds."""
TRACTOR_A_TURN: Final = 0.15
"""What a tractor earns in a turn."""
FERTILIZER_A_TURN: Final = 0.15
"""What fertilizer earns in a turn."""
SPARE: Final = 0.25
"""The most that a card may be worth for its orders to pay with it."""
WANT: Final = 0.1
"""The least gain for which its orders bid."""
BID: Final = 0.15
"""The gain that it wants on each card that its orders pay."""
