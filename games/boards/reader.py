"""Whom a board's sentences are written for."""

from typing import NamedTuple

from accounts.faces import Face, default_face


class Reader(NamedTuple):
    """The person whom sentences are written for, in the active language. Their seat is called "you"."""

    seat: int | None
    names: tuple[str, ...]
    """By seat: plain text, already isolated for any direction of writing."""
    people: frozenset[int] = frozenset()
    """The seats that bear a person's name, even if a bot plays for them."""
    winners: tuple[int, ...] | None = None
    """The first places of a finished game, if a resignation has made them differ from the rules' winners."""
    faces: tuple[Face, ...] = ()
    """By seat."""

    def face(self, seat: int) -> Face:
        """A seat's face, for templates/site/face.html. A board drawn with no real players gets default ones."""
        return self.faces[seat] if self.faces else default_face(seat)._replace(seat=seat)
