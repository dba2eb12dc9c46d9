"""Each player's farm and its fields, and the reader's hand, as the templates show them."""

from typing import Final, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.faces import Face
from games.boards.contract import Reader
from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Submit, tap
from games.boards.jaliz.cards import Card, card_keys, chosen_keys, crop_of, piles
from games.boards.jaliz.context import BoardContext, Picking, Preview, Stage
from games.boards.jaliz.names import fill
from games.boards.pieces import per_language
from games.rules.jaliz import happenings as h
from games.rules.jaliz.crops import Cards, kinds
from games.rules.jaliz.fields import Field, Placement
from games.rules.jaliz.planner import preview
from games.rules.jaliz.public import Phase, Tokens
from jaliz_site.wording import listed, signed

MOST_PICTURED: Final = 10
MOST_SPREAD: Final = 7
"""A hand of more cards than this is shown as a pile for each crop."""


class Plot(NamedTuple):
    """A field, for `parts/plot.html` and the smaller `parts/patch.html`."""

    field: Field
    position: int
    place: str = ""
    """Its name for the playback of moves."""
    id: str = ""
    press: Submit | None = None
    coming: tuple[tuple[str, bool], ...] = ()
    """Each card that the previewed plan puts here, and whether it may then be harvested too."""
    doomed: bool = False
    """What grows here may be harvested."""
    planned: Field | None = None
    """The field after the previewed plan."""
    pays: int | None = None
    """The coins that the previewed harvest brings."""
    chosen: bool | None = None
    """Set where it is one of the fields to pick from."""
    just: str = ""
    """What has just happened to it, for an animation: "sown", "harvested" or an event's key."""

    @property
    def unplaced(self) -> "Plot":
        """The plot without its position or action, as a cache key that all farms share."""
        return self._replace(place="", id="", press=None, chosen=None)

    @property
    def style(self) -> str:
        """Its CSS classes."""
        applying = {"plot": True, "frozen": self.field.frozen, "doomed": self.doomed, f"just-{self.just}": self.just}
        return " ".join(name for name, applies in applying.items() if applies)

    @property
    def coins(self) -> int:
        """What its harvest brings if it is doomed, and otherwise what it will be worth."""
        return self.shown.worth.coins if self.pays is None else self.pays

    @property
    def contents(self) -> str:
        return names.counted(self.field.crop, self.field.cards) if self.field.crop else _("Empty")

    @property
    def plants(self) -> Cards:
        return (self.field.crop,) * min(self.field.cards, MOST_PICTURED) if self.field.crop else ()

    @property
    def shown(self) -> Field:
        """The field whose current and next pay are shown: the planned one if there is a preview."""
        return self.planned or self.field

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

    @property
    def prospect(self) -> str:
        # Translators: how many more cards a field needs, and the coins that they add, as in "2 more: +1". Very short.
        return _prospect(self.shown, _("%(count)s more: %(gain)s"))

    @property
    def label(self) -> str:
        """All that the field shows, in words."""
        words, worth = [names.field_name(self.position), self.contents], self.field.worth
        if self.field.crop:
            more = ngettext("%(count)s more card: %(gain)s", "%(count)s more cards: %(gain)s", worth.to_next or 0)
            words += [fill(_("Pays %(coins)s"), coins=names.coins(worth.coins)), _prospect(self.field, more)]
        words += (name for _picture, name in self.marks)
        # Translators: what separates the parts of a spoken description.
        return _(", ").join([*words, _("May be harvested")] if self.doomed else words)


def _prospect(field: Field, sentence: str) -> str:
    worth = field.worth
    if worth.to_next is None or worth.next_coins is None:
        return _("Ripe")
    return fill(sentence, count=worth.to_next, gain=signed(worth.next_coins - worth.coins))


class Belongings(NamedTuple):
    """What a player owns besides fields, for `parts/belongings.html`."""

    coins: int
    hand_size: int
    tokens: tuple[str, ...]
    """The name of each credit token that they hold."""
    tractor: bool
    model_farmer: bool
    has_own_token_alone: bool
    """As at the start of the game, which is not worth showing in a small space."""

    @property
    def coins_label(self) -> str:
        return names.coins(self.coins)

    @property
    def hand_label(self) -> str:
        return fill(_("%(cards)s in hand"), cards=names.card_count(self.hand_size))

    @property
    def token_names(self) -> str:
        return listed(self.tokens)


class FarmPanel(NamedTuple):
    """A player and their farm, for `parts/opponent.html` and `parts/own_farm.html`."""

    seat: int
    name: str
    face: Face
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


def farm(context: BoardContext, seat: int, stage: Stage | None = None) -> FarmPanel:
    """With a stage, it is the reader's own farm, on which that stage's choice is previewed."""
    view, scene, owner = context.view, context.scene, context.view.farms[seat]
    if stage and context.choices.harvests:
        plots = tuple(_own_plot(context, stage, index) for index in range(len(owner.fields)))
    else:
        plots = tuple(Plot(field, index, f"field-{seat}-{index}") for index, field in enumerate(owner.fields))
    neighbour = ""
    if view.options.advanced and context.reader.seat is not None and seat in (view.left, view.right):
        neighbour = _("Your left neighbour") if seat == view.left else _("Your right neighbour")
    return FarmPanel(
        seat=seat,
        name=context.reader.names[seat],
        face=context.reader.face(seat),
        plots=plots,
        belongings=Belongings(
            owner.coins,
            owner.hand_size,
            _token_names(owner.tokens, context.reader),
            owner.tractor,
            owner.model_farmer,
            owner.tokens == (seat,),
        ),
        active=bool(scene.prompts) and seat == view.active and view.phase in (Phase.PLANT, Phase.MARKET),
        deciding=any(prompt.actor == seat for prompt in scene.prompts),
        is_newcomer=seat in scene.newcomers,
        tag=str(scene.tags[seat]) if scene.tags else "",
        neighbour=neighbour,
        hand=piles(view.hands[seat]) if view.hands and seat != view.seat else (),
    )


def _own_plot(context: BoardContext, stage: Stage, index: int) -> Plot:
    name = f"field{index}"
    if stage.field_presses:
        press = stage.field_presses[index]
    elif stage.plants_by_field:
        press = tap(way=plans.way_into(context, stage.preview, index))
    else:
        press = tap(show=None if stage.drawer == name else name)
    plot = previewed(context, stage.preview, index)
    return plot._replace(place=f"field-{context.view.seat}-{index}", id=name, press=press, just=_just(context, index))


def previewed(context: BoardContext, shown: Preview, index: int) -> Plot:
    """One of the reader's fields with a choice drawn on it."""
    field, outcome = context.view.fields[index], preview(context.view.fields, shown.plan)
    here = [placement for placement in shown.plan if placement.field == index]
    harvests = [each for each in (*outcome.harvests, *shown.at_stake) if (each.field, each.crop) == (index, field.crop)]
    return Plot(
        field,
        index,
        coming=_ghosts(here, {each.crop for each in shown.at_stake if each.field == index} - {field.crop}),
        doomed=bool(harvests),
        planned=outcome.fields[index] if here else None,
        pays=harvests[0].coins if harvests else None,
    )


def _ghosts(plan: list[Placement], at_stake: set[str]) -> tuple[tuple[str, bool], ...]:
    """The cards planted in one field, and whether each may be harvested. Another outcome may plant and harvest more."""
    last_harvest = max((place for place, each in enumerate(plan) if each.harvest), default=0)
    planted = [(each.crop, place < last_harvest or each.crop in at_stake) for place, each in enumerate(plan)]
    otherwise = [(crop, True) for crop in sorted(at_stake - {each.crop for each in plan})]
    return (*otherwise, *planted)[:MOST_PICTURED]


def _just(context: BoardContext, index: int) -> str:
    found = ""
    for each in context.scene.news:
        is_here = (getattr(each, "seat", None), getattr(each, "field", None)) == (context.view.seat, index)
        if is_here and isinstance(each, h.CardsBurnt):
            found = each.event
        elif is_here and isinstance(each, h.Harvested) and each.coins:
            found = "harvested"
        elif is_here and isinstance(each, h.Planted):
            found = found or "sown"
    return found


def hand(context: BoardContext, picking: Picking | None, reserved: Cards = ()) -> tuple[Card, ...]:
    """The reader's hand. `reserved` are the cards that they have planted ahead."""
    cards = context.view.hand
    keys, buffered = card_keys(cards), chosen_keys(reserved, cards)
    chosen = chosen_keys(context.draft.words(picking.key), cards, picking.most) if picking else []
    if len(cards) > MOST_SPREAD:
        groups = [[key for key in keys if crop_of(key) == crop] for crop in kinds(cards)]
    else:
        groups = [[key] for key in keys]
    shown = []
    for group in groups:
        crop = crop_of(group[0])
        styles = {"fresh": crop in context.new_cards, "reserved": group[0] in buffered}
        card = Card(crop, len(group), style=" ".join(name for name, applies in styles.items() if applies))
        if picking:
            card = card._replace(
                id=f"hand-{group[0].replace('.', '-')}",
                press=tap(**{picking.key: _after_a_tap(chosen, group, picking.most)}, **picking.also),
                chosen=sum(key in chosen for key in group),
            )
        shown.append(card)
    return tuple(shown)


def _after_a_tap(chosen: list[str], pile: list[str], most: int) -> list[str]:
    """The selection after tapping a pile: one more of its cards, or else none. Past `most`, the oldest is dropped."""
    others, free = [key for key in chosen if key not in pile], [key for key in pile if key not in chosen]
    if not free or (len(chosen) >= most and not others):
        return others
    return [*(key for key in chosen if len(chosen) < most or key != others[0]), free[0]]
