"""What is needed only now and then, and so is drawn only when the draft's `show` opens it."""

from collections.abc import Callable, Iterable

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.boards.jaliz.drawers import farming, lookups, orders
from games.boards.jaliz.drawing import Drawing
from games.boards.jaliz.parts import NOTHING, part, per_language, picture, render, tap, together


def _titles() -> dict[str, str]:
    return {
        "harvest": _("Harvest"),
        "shop": _("Shop"),
        "orders": _("Standing orders"),
        "piles": _("Piles and scores"),
        "events": _("Past events"),
    }


_ART = {"harvest": "field", "shop": "tractor", "orders": "seeds"}


def _open_to(at: Drawing) -> dict[str, Callable[[Drawing], Iterable[SafeString]]]:
    contents = (
        ("harvest", farming.harvests, at.choices.harvests),
        ("shop", farming.shop, at.choices.purchases),
        ("orders", orders.editor, at.scene.orders is not None),
        ("piles", lookups.piles, at.scene.url),
        ("events", lookups.past_events, at.scene.url and at.view.past_events),
    )
    return {name: draw for name, draw, available in contents if available}


def handles(at: Drawing, *names: str) -> SafeString:
    """The buttons that open and close these drawers."""
    available = _open_to(at)
    return _handles(tuple(name for name in names if name in available), at.draft.word("show"))


@per_language
def _handles(names: tuple[str, ...], shown: str) -> SafeString:
    titles = _titles()
    buttons = [
        (name, titles[name], picture(_ART[name]) if name in _ART else "", tap(show=None if name == shown else name))
        for name in names
    ]
    return render("parts/handles", buttons=buttons, shown=shown) if names else NOTHING


def drawer(at: Drawing, *names: str) -> SafeString:
    """The open drawer, if it is one of these."""
    shown = at.draft.word("show")
    if shown not in names or shown not in _open_to(at):
        return NOTHING
    return _framed(shown, _titles()[shown], _open_to(at)[shown](at))


def field_drawer(at: Drawing) -> SafeString:
    """What can be done with the one field that the reader has tapped."""
    for choice in at.choices.harvests:
        if at.draft.word("show") == f"field{choice.field}":
            return _framed(f"field{choice.field}", *farming.one_field(at, choice))
    return NOTHING


def _framed(name: str, title: str, contents: Iterable[SafeString]) -> SafeString:
    return part("drawer", name=name, title=title, contents=together(contents), close=_("Close"), press=tap(show=None))
