"""A player's avatar ("face"): a picture from a fixed set, on a colour. templates/site/face.html draws it."""

from collections.abc import Sequence
from typing import NamedTuple

from django.conf import settings
from django.utils.translation import pgettext_lazy

from jaliz_site.wording import number

# A default face is worked out from the order and length of these two, so changing either changes players' faces.
PICTURES = {
    "lion": pgettext_lazy("face", "Lion"),
    "dolphin": pgettext_lazy("face", "Dolphin"),
    "peacock": pgettext_lazy("face", "Peacock"),
    "cat": pgettext_lazy("face", "Cat"),
    "butterfly": pgettext_lazy("face", "Butterfly"),
    "panda": pgettext_lazy("face", "Panda"),
    "parrot": pgettext_lazy("face", "Parrot"),
    "horse": pgettext_lazy("face", "Horse"),
    "bee": pgettext_lazy("face", "Bee"),
    "penguin": pgettext_lazy("face", "Penguin"),
    "tiger": pgettext_lazy("face", "Tiger"),
    "whale": pgettext_lazy("face", "Whale"),
    "deer": pgettext_lazy("face", "Deer"),
    "ladybird": pgettext_lazy("face", "Ladybird"),
    "koala": pgettext_lazy("face", "Koala"),
    "fish": pgettext_lazy("face", "Fish"),
    "squirrel": pgettext_lazy("face", "Squirrel"),
    "rose": pgettext_lazy("face", "Rose"),
    "unicorn": pgettext_lazy("face", "Unicorn"),
    "chick": pgettext_lazy("face", "Chick"),
    "octopus": pgettext_lazy("face", "Octopus"),
    "sunflower": pgettext_lazy("face", "Sunflower"),
    "flamingo": pgettext_lazy("face", "Flamingo"),
    "moon": pgettext_lazy("face", "Moon"),
}
COLOURS = {
    "teal": pgettext_lazy("colour", "Teal"),
    "red": pgettext_lazy("colour", "Red"),
    "gold": pgettext_lazy("colour", "Gold"),
    "violet": pgettext_lazy("colour", "Violet"),
    "green": pgettext_lazy("colour", "Green"),
    "blue": pgettext_lazy("colour", "Blue"),
    "orange": pgettext_lazy("colour", "Orange"),
    "pink": pgettext_lazy("colour", "Pink"),
}


class Face(NamedTuple):
    picture: str
    colour: str
    is_bot: bool = False
    seat: int | None = None
    """Set when the face is at a table."""
    tag: str = ""
    """An initial or a number, when another player at the table has the same picture."""

    @property
    def path(self) -> str:
        """The picture, among the static files."""
        return f"site/faces/{self.picture}.svg"

    @property
    def url(self) -> str:
        return settings.STATIC_URL + self.path


def default_face(user_id: int) -> Face:
    """The face of somebody who has picked none. People who join one after another get different ones."""
    lap, place = divmod(user_id, len(PICTURES))
    return Face(list(PICTURES)[place], list(COLOURS)[(place + lap) % len(COLOURS)])


def told_apart(faces: Sequence[Face], names: Sequence[str]) -> tuple[Face, ...]:
    """A table's avatars by seat, disambiguated: those that share a picture get a tag each, and different colours."""
    seated = [face._replace(seat=seat) for seat, face in enumerate(faces)]
    for picture in dict.fromkeys(face.picture for face in faces):
        alike = [seat for seat, face in enumerate(faces) if face.picture == picture]
        if len(alike) == 1:
            continue
        tags = [names[seat][:1].upper() for seat in alike]
        if len(set(tags)) < len(tags) or not all(tag.isalpha() for tag in tags):
            tags = [number(place + 1) for place in range(len(alike))]
        for place, seat in enumerate(alike):
            colour = seated[seat].colour
            if any(seated[earlier].colour == colour for earlier in alike[:place]):
                colour = next(each for each in COLOURS if all(face.colour != each for face in seated))
            seated[seat] = seated[seat]._replace(colour=colour, tag=tags[place])
    return tuple(seated)
