"""Planting plans on the page: which plan is shown, what it would do, and the controls that change it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.boards.jaliz import names
from games.boards.jaliz.buttons import Button, Note, Toggle, barred, tap
from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.draft import Change
from games.boards.jaliz.names import fill
from games.boards.jaliz.refusals import explain
from games.boards.jaliz.rendering import per_language
from games.rules.contract import Refusal
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Field, Fields, Placement, Plan, field_at, placed
from games.rules.jaliz.planner import Reaping, default_plan, preview, reaping
from jaliz_site.integers import whole_number
from jaliz_site.wording import listed, number


def plan_for(context: BoardContext, cards: Cards) -> Plan:
    """The plan in the draft, if it plants these cards and still holds; otherwise the suggested one."""
    return _if_it_holds(context, context.draft.words("plan"), cards) or suggested_plan(context, cards)


def suggested_plan(context: BoardContext, cards: Cards) -> Plan:
    return hinted_plan(context, cards) or default_plan(context.view.fields, cards)


def hinted_plan(context: BoardContext, cards: Cards) -> Plan | None:
    """How the hint plants these cards, so that following its marks makes the move that it names."""
    return _if_it_holds(context, write_plan(getattr(context.hinted, "plan", ())), cards)


def _if_it_holds(context: BoardContext, steps: list[str], cards: Cards) -> Plan | None:
    if steps and sorted(step.partition(".")[0] for step in steps) == sorted(cards):
        with suppress(Refusal):
            return read_plan(context.view.fields, steps)
    return None


def read_plan(fields: Fields, steps: list[str]) -> Plan:
    """The plan that these steps mean. A step is `crop.field`, with `.h` to harvest even a field that takes the card."""
    now, plan = list(fields), []
    for step in steps:
        crop, where, harvest, *_rest = [*step.split("."), "", ""]
        index = whole_number(where)
        field = field_at(now, index)
        assert index is not None
        plan.append(Placement(crop, index, field.contents if harvest or not field.takes(crop) else None))
        now[index] = placed(now, plan[-1])
    return tuple(plan)


def write_plan(plan: Plan) -> list[str]:
    """The steps that `read_plan` reads."""
    return [
        f"{each.crop}.{each.field}{'.h' if each.harvest and each.harvest.crop == each.crop else ''}" for each in plan
    ]


def waste(harvest: Reaping) -> str:
    """A warning of what a harvest throws away, or nothing."""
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


def _steps(fields: Fields, plan: Plan, warn: bool) -> Iterator[Note]:
    now, count = list(fields), 0
    for placement, following in zip(plan, (*plan[1:], None), strict=False):
        crop, index = placement.crop, placement.field
        if placement.harvest and (harvest := reaping(now[index], index)):
            warning = waste(harvest)
            tone = "loss" if warning or not harvest.coins else "gain"
            yield Note(
                f"{harvest_in_words(harvest)} {warning if warn else ''}".strip(),
                tone,
                "coin" if harvest.coins else "field",
            )
        now[index], count = placed(now, placement), count + 1
        if following != Placement(crop, index):
            yield _planting(now[index], index, crop, count)
            count = 0


def _planting(field: Field, index: int, crop: str, count: int) -> Note:
    tone = "step"
    if field.worth.coins > field.pays(field.cards - count):
        sentence, tone = _("Plant %(cards)s in field %(field)s, raising it to %(coins)s."), "gain"
    elif field.cards > count:
        sentence = _("Plant %(cards)s in field %(field)s, making %(total)s.")
    else:
        sentence = _("Plant %(cards)s in field %(field)s.")
    cards, total = names.counted(crop, count), names.counted(crop, field.cards)
    return Note(
        fill(sentence, cards=cards, field=index + 1, total=total, coins=names.coins(field.worth.coins)), tone, crop
    )


@per_language
def steps(fields: Fields, plan: Plan, *, warn: bool = True) -> tuple[Note, ...]:
    """What a plan does, a sentence for each harvest and planting. With `warn`, a harvest says what it throws away."""
    return tuple(_steps(fields, plan, warn))


def plan_in_words(fields: Fields, plan: Plan) -> list[str]:
    return [note.text for note in steps(fields, plan)]


@per_language
def harvests_in_brief(fields: Fields, plan: Plan) -> str:
    """All that a plan harvests, as a line for a button; nothing if it harvests nothing."""
    outcome = preview(fields, plan)
    if not outcome.harvests:
        return ""
    sentence = _("Harvests %(cards)s for %(coins)s") if outcome.coins else _("Harvests %(cards)s for nothing")
    cards = listed(names.counted(each.crop, each.cards) for each in outcome.harvests)
    return fill(sentence, cards=cards, coins=names.coins(outcome.coins))


def harvests_at_most(fields: Fields, plan: Plan) -> str:
    """The same for a plan that is carried out only if nothing better comes."""
    outcome = preview(fields, plan)
    if not outcome.harvests:
        return ""
    sentence = _("May harvest %(cards)s for %(coins)s") if outcome.coins else _("May harvest %(cards)s for nothing")
    cards = listed(names.counted(each.crop, each.cards) for each in outcome.harvests)
    return fill(sentence, cards=cards, coins=names.coins(outcome.coins))


@per_language
def in_brief(fields: Fields, plan: Plan) -> tuple[Note, ...]:
    """What a plan does, in as few words as a line of a list has room for: which fields, and what is harvested."""
    if not plan:
        return ()
    outcome, used = preview(fields, plan), sorted({placement.field for placement in plan})
    where = listed(number(index + 1) for index in used)
    gain = (
        outcome.coins + sum(field.worth.coins for field in outcome.fields) - sum(field.worth.coins for field in fields)
    )
    if gain > 0:
        notes = [Note(fill(_("Into field %(fields)s: +%(coins)s"), fields=where, coins=names.coins(gain)), "gain")]
    else:
        notes = [Note(fill(_("Into field %(fields)s"), fields=where), "step")]
    if outcome.harvests:
        wasteful = any(each.wasteful or not each.coins for each in outcome.harvests)
        notes.append(Note(harvests_in_brief(fields, plan), "loss" if wasteful else "step"))
    return tuple(notes)


@per_language
def _harvested_for_nothing(fields: Fields, plan: Plan) -> str:
    return listed(names.counted(each.crop, each.cards) for each in preview(fields, plan).harvests if not each.coins)


def confirmed(context: BoardContext, button: Button, plan: Plan, **editing: Change) -> Button:
    """The button that carries out a plan; or, if the plan harvests a field for nothing, one that asks first.

    `editing` are the changes to the draft under which the plan's editor shows this plan.
    """
    lost = _harvested_for_nothing(context.view.fields, plan)
    if not lost:
        return button
    if context.draft.word("sure") == button.id:
        context.confirmation = Stage(
            fill(_("Harvest %(cards)s for nothing?"), cards=lost),
            values={"notes": steps(context.view.fields, plan), "change": change_fields(plan, **editing)},
            # "Go back" takes the place of the button that was pressed, so that a double tap confirms nothing.
            buttons=[
                Button("confirm", _("Yes, harvest for nothing"), button.press, "danger"),
                Button("go-back", _("Go back"), tap(sure=None), "primary"),
            ],
            plan=plan,
        )
    return button._replace(press=tap(sure=button.id))


def change_fields(plan: Plan, **changes: Change) -> Button | None:
    """The button that opens the plan's editor."""
    return Button("edit-plan", _("Change fields"), tap(**changes, edit=1), "quiet") if plan else None


class PlanRow(NamedTuple):
    """One card of a plan that is being changed, with the fields that it could go to."""

    crop: str
    label: str
    toggles: list[Toggle]
    earlier: Button | None


def editor(context: BoardContext, plan: Plan, *buttons: Button, extra: Button | None = None) -> Stage:
    """The stage on which each card of a plan is given its field and its place in the order."""
    fields = context.view.fields
    written, now, rows = write_plan(plan), list(fields), []
    for place, placement in enumerate(plan):
        before, after, crop, toggles = written[:place], written[place + 1 :], placement.crop, []
        for index in range(len(fields)):
            chosen = [*before, f"{crop}.{index}", *after]
            try:
                read_plan(fields, chosen)
                press = tap(plan=chosen)
            except Refusal as refusal:
                press = barred(explain(refusal))
            toggles.append(Toggle(f"step{place}-{index}", names.field_name(index), press, index == placement.field))
        if now[placement.field].crop == crop:
            press = tap(plan=[*before, f"{crop}.{placement.field}{'' if placement.harvest else '.h'}", *after])
            toggles.append(Toggle(f"step{place}-harvest", _("Harvest first"), press, bool(placement.harvest)))
        earlier = None
        if before:
            press = tap(plan=[*before[:-1], written[place], before[-1], *after])
            earlier = Button(f"step{place}-earlier", _("Earlier"), press, "quiet")
        label = fill(_("Card %(place)s: %(crop)s"), place=place + 1, crop=names.CROP_NAMES[crop])
        rows.append(PlanRow(crop, label, toggles, earlier))
        now[placement.field] = placed(now, placement)
    return Stage(
        _("Choose the fields"),
        template="plan",
        values={"rows": rows, "notes": steps(fields, plan, warn=False), "extra": extra},
        buttons=list(buttons),
        plan=plan,
    )


def is_editing(context: BoardContext, plan: Plan) -> bool:
    return bool(plan and context.draft.word("edit"))


def back(**changes: Change) -> Button:
    """The button that leaves the plan's editor."""
    return Button("edit-done", _("Back"), tap(**changes, edit=None))
