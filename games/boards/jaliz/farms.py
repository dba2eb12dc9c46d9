"""Each player's farm and its fields, and the reader's hand, as the templates show them."""

from typing import Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.contract import Reader
from games.boards.jaliz import names
from games.boards.jaliz.buttons import Press, barred, tap
from games.boards.jaliz.cards import Card, piles
from games.boards.jaliz.context import BoardContext, Picking
from games.boards.jaliz.names import fill
from games.boards.jaliz.rendering import per_language
from games.rules.jaliz.actions import Harvest
from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.fields import Field, Plan
from games.rules.jaliz.public import Phase, Tokens
from jaliz_site.wording import listed, signed

MOST_PICTURED: Final = 10


class Plot(NamedTuple):
    """A field, for `parts/plot.html`."""

    field: Field
    position: int
    place: str = ""
    """Its name for the playback of moves."""
    id: str = ""
    press: Press | None = None
    coming: Cards = ()
    """The cards that the previewed plan puts here."""
    doomed: bool = False
    """The previewed plan harvests it first."""
    hinted: bool = False

    @property
    def style(self) -> str:
        """Its CSS classes."""
        classes = {
            f"crop-{self.field.crop}": self.field.crop,
            "frozen": self.field.frozen,
            "doomed": self.doomed,
            "hinted": self.hinted,
        }
        return " ".join(name for name, applies in classes.items() if applies)

    @property
    def unplaced(self) -> "Plot":
        """Only what its face shows, so that every farm shares the cached drawing."""
        return Plot(self.field, self.position, coming=self.coming)

    @property
    def contents(self) -> str:
        return names.counted(self.field.crop, self.field.cards) if self.field.crop else _("Empty")

    @property
    def plants(self) -> Cards:
        return (self.field.crop,) * min(self.field.cards, MOST_PICTURED) if self.field.crop else ()

    @property
    def marks(self) -> list[tuple[str, str]]:
        """The picture and the name of each thing that lies on the field."""
        marks = (
            ("fertilizer", _("Fertilized"), self.field.fertilizer),
            ("event-snow", _("Frozen"), self.field.frozen),
            ("event-rain", _("Rained on"), self.field.rain),
            ("event-breeding", _("Breeding bonus"), self.field.breeding),
        )
        return [(picture, name) for picture, name, present in marks if present]

    def _prospect(self, sentence: str) -> str:
        worth = self.field.worth
        if worth.to_next is None or worth.next_coins is None:
            return _("Fully grown")
        return fill(sentence, count=worth.to_next, gain=signed(worth.next_coins - worth.coins))

    @property
    def prospect(self) -> str:
        # Translators: how many more cards a field needs, and the coins that they add, as in "2 more: +1". Very short.
        return self._prospect(_("%(count)s more: %(gain)s"))

    @property
    def label(self) -> str:
        """All that the field shows, in words."""
        words, worth = [names.field_name(self.position), self.contents], self.field.worth
        if self.field.crop:
            more = ngettext("%(count)s more card: %(gain)s", "%(count)s more cards: %(gain)s", worth.to_next or 0)
            words += [fill(_("Pays %(coins)s"), coins=names.coins(worth.coins)), self._prospect(more)]
        # Translators: what separates the parts of a spoken description.
        return _(", ").join([*words, *(name for _picture, name in self.marks)])


class Belongings(NamedTuple):
    """What a player owns besides fields, for `parts/belongings.html`."""

    coins: int
    hand_size: int
    tokens: tuple[str, ...]
    """The name of each credit token that they hold."""
    tractor: bool
    model_farmer: bool

    @property
    def coins_label(self) -> str:
        return names.coins(self.coins)

    @property
    def hand_label(self) -> str:
        return fill(_("%(cards)s in hand"), cards=names.card_count(self.hand_size))

    @property
    def token_names(self) -> str:
        return listed(self.tokens)

    @property
    def token_count(self) -> str:
        count = len(self.tokens)
        return fill(ngettext("%(count)s token", "%(count)s tokens", count), count=count)


class FarmPanel(NamedTuple):
    """A player and their farm, for `parts/opponent.html` and `parts/own_farm.html`."""

    seat: int
    name: str
    plots: tuple[Plot, ...]
    belongings: Belongings
    active: bool
    """It is their turn."""
    deciding: bool
    is_newcomer: bool
    tag: str
    """A few words such as "On holiday"."""
    neighbour: str
    hand: tuple[Card, ...]
    """Only in a replay with open hands."""


@per_language
def _token_names(tokens: Tokens, reader: Reader) -> tuple[str, ...]:
    return tuple(names.token(token, reader) for token in tokens)


def farm(context: BoardContext, seat: int, plan: Plan = ()) -> FarmPanel:
    view, scene, owner = context.view, context.scene, context.view.farms[seat]
    if seat == view.seat and context.choices.harvests:
        plots = tuple(_own_plot(context, seat, index, plan) for index in range(len(owner.fields)))
    else:
        plots = tuple(Plot(field, index, f"field-{seat}-{index}") for index, field in enumerate(owner.fields))
    neighbour = ""
    if view.options.advanced and context.reader.seat is not None and seat in (view.left, view.right):
        neighbour = _("Your left neighbour") if seat == view.left else _("Your right neighbour")
    return FarmPanel(
        seat=seat,
        name=context.reader.names[seat],
        plots=plots,
        belongings=Belongings(
            owner.coins, owner.hand_size, _token_names(owner.tokens, context.reader), owner.tractor, owner.model_farmer
        ),
        active=bool(scene.prompts) and seat == view.active and view.phase in (Phase.PLANT, Phase.MARKET),
        deciding=any(prompt.actor == seat for prompt in scene.prompts),
        is_newcomer=seat in scene.newcomers,
        tag=str(scene.tags[seat]) if scene.tags else "",
        neighbour=neighbour,
        hand=piles(view.hands[seat]) if view.hands and seat != view.seat else (),
    )


def _own_plot(context: BoardContext, seat: int, index: int, plan: Plan) -> Plot:
    field = context.view.fields[index]
    here = [placement for placement in plan if placement.field == index]
    last_harvest = max((place for place, each in enumerate(here) if each.harvest), default=None)
    return Plot(
        field,
        index,
        place=f"field-{seat}-{index}",
        id=f"field{index}",
        press=tap(show=None if context.draft.word("show") == f"field{index}" else f"field{index}"),
        coming=tuple(each.crop for each in here[last_harvest:])[:MOST_PICTURED],
        doomed=last_harvest is not None and field.crop is not None,
        hinted=isinstance(context.hinted, Harvest) and context.hinted.field == index,
    )


def hand(context: BoardContext, picking: Picking | None, reserved: Cards = ()) -> tuple[Card, ...]:
    """The reader's hand, a pile for each crop. `reserved` are the cards that they have planted ahead."""
    cards, shown = context.view.hand, []
    for crop in kinds(cards):
        held = cards.count(crop)
        styles = (("fresh", context.new_cards), ("reserved", reserved))
        style = " ".join(name for name, crops in styles if crop in crops)
        if picking is None:
            shown.append(Card(crop, held, style=style))
        else:
            press = _pick(picking, crop, held)
            shown.append(
                Card(crop, held, f"hand-{crop}", press, picking.picked.count(crop), style=style, counts_up=True)
            )
    return tuple(shown)


def _pick(picking: Picking, crop: str, held: int) -> Press:
    """Each tap takes one more card of the pile, and when no more can be taken puts them all back."""
    picked = picking.picked
    if picked.count(crop) < held and len(picked) < picking.most:
        return tap(**{picking.key: (*picked, crop)}, show=None)
    if crop in picked:
        return tap(**{picking.key: [card for card in picked if card != crop]}, show=None)
    return barred(picking.why_no_more)
