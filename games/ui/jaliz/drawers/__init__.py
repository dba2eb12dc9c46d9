"""What is needed only now and then, and so is drawn only when the draft's `show` opens it."""

from collections.abc import Callable, Iterable

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.ui.jaliz.drawers import farming, lookups, orders
from games.ui.jaliz.drawing import Drawing
from games.ui.jaliz.parts import NOTHING, part, per_language, picture, render, tap, together


def _titles() -> dict[str, str]:
    return {
        "harvest": _("Harvest"),
        "shop": _("Shop"),
        "orders": _("Standing orders"),
        "piles": _("Piles and scores"),
        "events": _("Past events"),
    }


_ART = {"harvest": "field", "shop": "tractor", "orders": "seeds"}


def _open_to(context: Drawing) -> dict[str, Callable[[Drawing], Iterable[SafeString]]]:
    contents = (
        ("harvest", farming.harvests, context.choices.harvests),
        ("shop", farming.shop, context.choices.purchases),
        ("orders", orders.editor, context.scene.orders is not None),
        ("piles", lookups.piles, context.scene.url),
        ("events", lookups.past_events, context.scene.url and context.view.past_events),
    )
    return {name: draw for name, draw, available in contents if available}


def handles(context: Drawing, *names: str) -> SafeString:
    """The buttons that open and close these drawers."""
    available = _open_to(context)
    return _handles(tuple(name for name in names if name in available), context.draft.word("show"))


@per_language
def _handles(names: tuple[str, ...], shown: str) -> SafeString:
    titles = _titles()
    buttons = [
        (name, titles[name], picture(_ART[name]) if name in _ART else "", tap(show=None if name == shown else name))
        for name in names
    ]
    return render("parts/handles", buttons=buttons, shown=shown) if names else NOTHING


def drawer(context: Drawing, *names: str) -> SafeString:
    """The open drawer, if it is one of these."""
    shown = context.draft.word("show")
    if shown not in names or shown not in _open_to(context):
        return NOTHING
    return _framed(shown, _titles()[shown], _open_to(context)[shown](context))


def field_drawer(context: Drawing) -> SafeString:
    """What can be done with the one field that the reader has tapped."""
    for choice in context.choices.harvests:
        if context.draft.word("show") == f"field{choice.field}":
            return _framed(f"field{choice.field}", *farming.one_field(context, choice))
    return NOTHING


def _framed(name: str, title: str, contents: Iterable[SafeString]) -> SafeString:
    return part("drawer", name=name, title=title, contents=together(contents), close=_("Close"), press=tap(show=None))
