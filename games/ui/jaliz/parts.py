"""The small things that the table is made of: cards, buttons and notes, and what pressing one does.

Their templates are wordless and are given plain values, so a part that has been drawn once is kept.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache, lru_cache, wraps
from typing import Any, Final, ParamSpec, TypeVar

from django.template import Context, Template
from django.template.loader import get_template
from django.templatetags.static import static
from django.utils.html import escape
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.rules.contract import Action
from games.rules.jaliz.crops import CROPS, Cards, kinds
from games.ui.jaliz import names
from games.ui.jaliz.draft import Change, written
from games.ui.jaliz.forms import write_action
from jaliz_site.wording import number

P = ParamSpec("P")
T = TypeVar("T")

NOTHING: Final = SafeString()
KEPT: Final = 2048
COIN_STEPS: Final = range(1, 5)


@cache
def _template(name: str) -> Template:
    """Without the indentation of its source, which every move would otherwise send."""
    loaded: Any = get_template(f"jaliz/{name}.html")
    compact: Template = loaded.backend.engine.from_string(re.sub(r"\n\s*", "", loaded.template.source))
    return compact


def render(template: str, /, **values: object) -> SafeString:
    return _template(template).render(Context(values))


part = lru_cache(maxsize=2 * KEPT, typed=True)(render)


def per_language(draw: Callable[P, T]) -> Callable[P, T]:
    """Keep what depends only on frozen arguments and the reader's language."""

    @lru_cache(maxsize=KEPT)
    def kept(_language: str, /, *args: Any, **kwargs: Any) -> T:
        return draw(*args, **kwargs)

    @wraps(draw)
    def in_this_language(*args: Any, **kwargs: Any) -> T:
        return kept(get_language(), *args, **kwargs)

    return in_this_language


def together(parts: Iterable[SafeString]) -> SafeString:
    return SafeString("".join(parts))


def tap(**changes: Change) -> SafeString:
    """The attributes of a button that changes the draft."""
    return SafeString(f' name="tap" value="{escape(written(**changes))}"')


def move(action: Action) -> SafeString:
    """The attributes of a button that makes a move."""
    value = escape(write_action(action)).replace("&quot;", '"')
    return SafeString(f""" form="move" name="move" value='{value}'""")


def order(**changes: Change) -> SafeString:
    """The attributes of a button that changes the standing orders."""
    return SafeString(f' form="orders" name="order" value="{escape(written(**changes))}"')


def barred(why: str) -> SafeString:
    """The attributes of a button that only says why it cannot be pressed."""
    return SafeString(f' type="button" aria-disabled="true" data-say="{escape(why)}"')


@cache
def picture(name: str) -> SafeString:
    return render("parts/picture", sprite=static("jaliz/crops.svg"), name=name)


def pictures(cards: Iterable[str]) -> SafeString:
    return together(map(picture, cards))


def button(id: str, label: str, press: SafeString, style: str = "", *, art: str = "", about: str = "") -> SafeString:
    """`about` is the id of the words that tell it from other buttons with the same label."""
    return part("parts/button", id=id, label=label, press=press, style=style, art=art and picture(art), about=about)


def toggle(id: str, label: str, press: SafeString, on: bool, art: str = "") -> SafeString:
    return part("parts/toggle", id=id, label=label, press=press, on=on, art=art and picture(art))


def note(text: str, tone: str = "", *, announce: bool = False) -> SafeString:
    return part("parts/note", text=text, tone=tone, announce=announce)


def row(*controls: SafeString, label: str = "", id: str = "") -> SafeString:
    """Controls side by side, as a named group if they have a label and an id for it."""
    return part("parts/row", controls=together(controls), label=label, id=id) if any(controls) else NOTHING


def deal(id: str, art: SafeString, words: str, *details: SafeString, fresh: bool = False) -> SafeString:
    """A line of a list: an offer, an ask, a swap, something to buy."""
    return part("parts/deal", id=id, art=art, words=words, details=together(details), fresh=fresh)


@lru_cache(maxsize=KEPT)
def exchange(given: Cards, given_tokens: int, got: Cards, got_tokens: int) -> SafeString:
    """A deal at a glance, as its sentence has it."""
    sides = [pictures(cards + ("token",) * tokens) for cards, tokens in ((given, given_tokens), (got, got_tokens))]
    return render("parts/exchange", given=sides[0], got=sides[1])


def ladder(crop: str) -> list[str]:
    """The fewest cards that pay one coin, two, three and four."""
    fewest = {coins: cards for cards, coins in CROPS[crop].steps}
    return [number(fewest[coins]) if coins in fewest else "–" for coins in COIN_STEPS]


@per_language
def card(
    crop: str, count: int = 1, *, id: str = "", press: SafeString = NOTHING, picked: int = 0, fresh: bool = False
) -> SafeString:
    """All of a hand's cards of one crop, as one pile."""
    label = names.counted(crop, count)
    if picked and count > 1:
        label = names.fill(gettext("%(cards)s, %(count)s chosen"), cards=label, count=picked)
    return render(
        "parts/card",
        id=id,
        crop=crop,
        name=names.CROP_NAMES[crop],
        art=picture(crop),
        label=label,
        count=number(count) if count > 1 else "",
        picked=number(picked) if picked else "",
        ladder=ladder(crop),
        press=press,
        fresh=fresh,
    )


@per_language
def chip(crop: str, mark: str = "", *, label: str = "", id: str = "", press: SafeString = NOTHING) -> SafeString:
    """A small card, with a count or a rank on it. One that can be pressed is chosen if it has a mark."""
    name = names.CROP_NAMES[crop]
    return render("parts/chip", id=id, crop=crop, name=name, art=picture(crop), mark=mark, label=label, press=press)


@per_language
def heap(cards: Cards) -> SafeString:
    """Cards that are only to be looked at."""
    counts = ((crop, cards.count(crop)) for crop in kinds(cards))
    return row(*(chip(crop, number(count), label=names.counted(crop, count)) for crop, count in counts))
