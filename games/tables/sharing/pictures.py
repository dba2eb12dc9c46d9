"""The PNG pictures of a game's cover and of a result: SVG templates, drawn by resvg, which joins Arabic script."""

import re
from base64 import b64encode
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.template.loader import render_to_string
from django.utils.safestring import mark_safe
from django.utils.translation import get_language_bidi
from django.utils.translation import gettext as _

from accounts.faces import Face
from games.boards import boards
from games.tables.results.awards import Award
from games.tables.results.verdict import Row
from jaliz_site import identity
from jaliz_site.wording import number

WIDTH, HEIGHT = 1200, 630
_FONT = Path(__file__).parent / "font" / "Vazirmatn-Bold.ttf"
_DRAWABLE = re.compile(
    "[ -~\u00a1-\u017f\u018f\u0218-\u021b\u0259"
    "\u060c\u061f\u0621-\u063a\u0640-\u0658\u0660-\u0671\u067e\u0686\u0695\u0698\u06a4\u06a9\u06af\u06b5\u06be"
    "\u06c0-\u06c3\u06c6-\u06d0\u06d2-\u06d5\u06f0-\u06f9\u200c\u200d]+"
)
"""Latin, Persian and Arabic text, for all of which the font has glyphs."""
_SPRITE_LINK = re.compile(r'href="/static/[^/]+/([^"#]+)#')
_LIST_WIDTH, _NAME_WIDTH, _LARGEST_TYPE = 700, 380, 44


def cover(game: str) -> str:
    """The SVG of a game's cover, in the active language."""
    return render_to_string("tables/sharing/cover.svg", _frame(game))


def result(game: str, rows: list[Row], faces: Sequence[Face] = (), awards: Sequence[Award] = ()) -> str:
    """The SVG of a result, in the active language. A name that the font cannot draw is left out."""
    is_rtl, step = get_language_bidi(), min(100, 540 // len(rows))
    left, top = 50 if is_rtl else WIDTH - _LIST_WIDTH - 50, (HEIGHT - step * len(rows)) // 2

    def across(offset: int) -> int:
        return left + (_LIST_WIDTH - offset if is_rtl else offset)

    lines = []
    for index, row in enumerate(rows):
        shown = row.name if _DRAWABLE.fullmatch(row.name) else _("Player %(number)s") % {"number": number(row.seat + 1)}
        size = min(_LARGEST_TYPE, int(_NAME_WIDTH / _width_in_ems(shown)))
        face = _embedded(faces[row.seat].path) if faces else ""
        lines.append({"row": row, "name": shown, "size": size, "middle": top + index * step + step // 2, "face": face})
    layout = {
        "left": left,
        "height": step - 10,
        "half": (10 - step) // 2,
        "place_x": across(50),
        "face_x": across(115),
        "name_x": across(160),
        "score_x": across(_LIST_WIDTH - 30),
        "cover_x": WIDTH - 225 if is_rtl else 225,
        "cover_y": -110 if awards else 0,
        "awards": [
            {
                "y": 430 + 64 * index,
                "title": award.title,
                "size": min(30, int(250 / _width_in_ems(award.title))),
                "picture": _embedded(award.picture),
                "faces": [(_embedded(face.path), 170 - 44 * place) for place, face in enumerate(award.faces)],
            }
            for index, award in enumerate(awards)
        ],
    }
    return render_to_string("tables/sharing/result.svg", {**_frame(game), **layout, "lines": lines, "is_rtl": is_rtl})


@lru_cache(maxsize=16)
def to_png(svg: str) -> bytes:
    import resvg_py  # Several megabytes that few requests need.

    return bytes(resvg_py.svg_to_bytes(svg, skip_system_fonts=True, font_files=[str(_FONT)], font_family="Vazirmatn"))


def _embedded(path: str) -> str:
    """A static SVG as a data URL."""
    return "data:image/svg+xml;base64," + b64encode(Path(str(finders.find(path))).read_bytes()).decode()


def _frame(game: str) -> dict[str, object]:
    title, site = str(boards()[game].name), identity.site_name()
    site = site if site != title and _DRAWABLE.fullmatch(site) else ""
    return {"title": title, "site": site, "site_size": min(32, int(400 / _width_in_ems(site))), "art": _art(game)}


def _art(game: str) -> dict[str, object]:
    """The game's cover from the front page, and the sprites that it points at."""
    art = render_to_string(f"boards/{game}/picture.html")
    sprites = (Path(str(finders.find(name))).read_text("utf-8") for name in set(_SPRITE_LINK.findall(art)))
    drawn = _SPRITE_LINK.sub('href="#', art).replace("<svg ", '<svg width="320" height="150" ', 1)
    return {"drawing": mark_safe(drawn), "sprites": list(map(mark_safe, sprites))}


def _width_in_ems(text: str) -> float:
    """A little more than the text's width, so that type sized by it fits."""
    wide, narrow = "WMmwÆŒæœŴŵسشصض", " .-_iljtfrIاآأإلدذرزژو\u200c"
    return max(1.0, sum(1.0 if char in wide else 0.42 if char in narrow else 0.72 for char in text))
