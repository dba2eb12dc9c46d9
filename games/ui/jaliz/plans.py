"""Planting plans on the page: the planner's or the player's own, what comes of one, and the controls that change it."""

from collections.abc import Iterator

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.contract import Refusal
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Field, Fields, Placement, Plan, field_at, placed
from games.rules.jaliz.planner import Reaping, default_plan, reaping
from games.ui.jaliz import names
from games.ui.jaliz.draft import Change, whole_number
from games.ui.jaliz.drawing import Drawing
from games.ui.jaliz.names import fill
from games.ui.jaliz.parts import NOTHING, barred, button, note, part, per_language, picture, row, tap, together, toggle
from games.ui.jaliz.refusals import explain


def plan_for(context: Drawing, cards: Cards) -> Plan:
    """The player's plan while it is for these cards and holds, and otherwise the planner's."""
    steps = context.draft.words("plan")
    if steps and sorted(step.partition(".")[0] for step in steps) == sorted(cards):
        try:
            return _followed(context.choices.fields, steps)
        except Refusal:
            pass
    return default_plan(context.choices.fields, cards)


def _followed(fields: Fields, steps: list[str]) -> Plan:
    """A step is `crop.field`, with `.h` to harvest even a field that would take the card."""
    now, plan = list(fields), []
    for step in steps:
        crop, where, harvest, *_rest = [*step.split("."), "", ""]
        index = whole_number(where)
        field = field_at(now, index)
        assert index is not None
        plan.append(Placement(crop, index, field.contents if harvest or not field.takes(crop) else None))
        now[index] = placed(now, plan[-1])
    return tuple(plan)


def _step(placement: Placement) -> str:
    by_choice = placement.harvest is not None and placement.harvest.crop == placement.crop
    return f"{placement.crop}.{placement.field}{'.h' * by_choice}"


def waste(harvest: Reaping) -> str:
    """What a harvest throws away, if that is worth a warning."""
    missing, better = harvest.worth.to_next, harvest.worth.next_coins
    if not harvest.wasteful or missing is None or better is None:
        return ""
    sentence = ngettext(
        "With %(count)s more card it would pay %(coins)s.", "With %(count)s more cards it would pay %(coins)s.", missing
    )
    return fill(sentence, count=missing, coins=names.coins(better))


def harvest_in_words(harvest: Reaping) -> str:
    if harvest.coins:
        sentence = _("Harvest %(cards)s from field %(field)s for %(coins)s.")
    else:
        sentence = _("Harvest %(cards)s from field %(field)s for nothing.")
    cards = names.counted(harvest.crop, harvest.cards)
    return fill(sentence, cards=cards, field=harvest.field + 1, coins=names.coins(harvest.coins))


def _steps(fields: Fields, plan: Plan) -> Iterator[tuple[str, str]]:
    """A plan's sentences in order, each with its tone."""
    now, count = list(fields), 0
    for placement, following in zip(plan, (*plan[1:], None), strict=False):
        crop, index = placement.crop, placement.field
        if placement.harvest and (harvest := reaping(now[index], index)):
            warning = waste(harvest)
            yield f"{harvest_in_words(harvest)} {warning}".strip(), "loss" if warning else "gain"
        now[index], count = placed(now, placement), count + 1
        if following != Placement(crop, index):
            yield _sown(now[index], index, crop, count), "step"
            count = 0


def _sown(field: Field, index: int, crop: str, count: int) -> str:
    if field.worth.coins > field.pays(field.cards - count):
        sentence = _("Plant %(cards)s in field %(field)s, raising it to %(coins)s.")
    elif field.cards > count:
        sentence = _("Plant %(cards)s in field %(field)s, making %(total)s.")
    else:
        sentence = _("Plant %(cards)s in field %(field)s.")
    cards, total = names.counted(crop, count), names.counted(crop, field.cards)
    return fill(sentence, cards=cards, field=index + 1, total=total, coins=names.coins(field.worth.coins))


def plan_in_words(fields: Fields, plan: Plan) -> list[str]:
    return [sentence for sentence, _tone in _steps(fields, plan)]


@per_language
def consequence(fields: Fields, plan: Plan, *, announce: bool = False, brief: bool = False) -> SafeString:
    """A brief one has only the harvests."""
    return together(
        note(text, tone, announce=announce) for text, tone in _steps(fields, plan) if tone != "step" or not brief
    )


def planner(context: Drawing, plan: Plan, *more: SafeString) -> SafeString:
    """The plan's consequence, and the way to change it. `more` shows only while it is being changed."""
    if not plan:
        return NOTHING
    editing = bool(context.draft.word("edit"))
    return part(
        "parts/plan",
        steps=consequence(context.choices.fields, plan, announce=context.tapped),
        label=_("Change plan"),
        press=tap(edit=None if editing else 1),
        editor=together((*_editor(context.choices.fields, plan), *more)) if editing else NOTHING,
    )


def change_plan(id: str, about: str, **changes: Change) -> SafeString:
    """For a deal in a list: opens it alone, with its plan ready to be changed."""
    return button(id, _("Change plan"), tap(**changes, edit=1), "quiet", about=about)


def _editor(fields: Fields, plan: Plan) -> list[SafeString]:
    steps, now, rows = [_step(placement) for placement in plan], list(fields), []
    for place, placement in enumerate(plan):
        before, after, crop = steps[:place], steps[place + 1 :], placement.crop
        controls = [picture(crop)]
        for index in range(len(fields)):
            chosen = [*before, f"{crop}.{index}", *after]
            try:
                _followed(fields, chosen)
                press = tap(plan=chosen)
            except Refusal as refusal:
                press = barred(explain(refusal))
            controls.append(toggle(f"step{place}-{index}", names.field_name(index), press, index == placement.field))
        if now[placement.field].crop == crop:
            press = tap(plan=[*before, f"{crop}.{placement.field}{'' if placement.harvest else '.h'}", *after])
            controls.append(toggle(f"step{place}-harvest", _("Harvest first"), press, bool(placement.harvest)))
        if before:
            press = tap(plan=[*before[:-1], steps[place], before[-1], *after])
            controls.append(button(f"step{place}-earlier", _("Earlier"), press, "quiet"))
        label = fill(_("Card %(place)s: %(crop)s"), place=place + 1, crop=names.CROP_NAMES[crop])
        rows.append(row(*controls, label=label, id=f"step{place}"))
        now[placement.field] = placed(now, placement)
    return rows
