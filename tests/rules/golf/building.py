"""Sets up a game of Golf from boards written as the rules write them."""

from collections import Counter

from msgspec.structs import replace

from games.rules.golf import RULES, Options
from games.rules.golf.cards import full_deck

SEED = bytes(range(32))


class Game:
    """Plays for whoever is to move. `log` has what the last step made happen."""

    def __init__(self, state):
        self.state, self.log = state, []

    @property
    def prompt(self):
        return RULES.waiting_for(self.state)[0]

    def view(self, viewer=0):
        return RULES.view(self.state, viewer)

    def do(self, kind, *arguments):
        return self.apply(kind(self.prompt.id, *arguments))

    def apply(self, action):
        self.state, self.log = RULES.apply(self.state, self.state.active, action)
        return self

    def happened(self, kind):
        return [happening for happening in self.log if isinstance(happening, kind)]


def playing(*boards, deck="", discard="9", **options):
    """A board is "4 9 ?K / 4 ?2 A", where ? marks a face-down card. The deck is written from its top."""
    written = [board.replace("/", " ").split() for board in boards]
    cards = tuple(tuple(card.lstrip("?") for card in board) for board in written)
    faces = tuple(tuple(None if card.startswith("?") else card for card in board) for board in written)
    size, top = len(cards[0]), deck.split()
    rest = Counter(full_deck(len(boards), size))
    rest.subtract([discard, *top, *(card for board in cards for card in board)])
    assert min(rest.values()) >= 0, "The deck has no such cards."
    state = RULES.start(Options(board=size, **options), len(boards), SEED).state
    return Game(replace(state, boards=cards, faces=faces, deck=(*rest.elements(), *top[::-1]), discards=(discard,)))
