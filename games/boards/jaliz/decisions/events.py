"""The stage while an event card is being carried out, with the reader's answer to it."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, Chip, barred, move, tap
from games.boards.jaliz.cards import Card, piles
from games.boards.jaliz.context import BoardContext, Picking, Preview, Stage
from games.boards.jaliz.decisions import shopping
from games.boards.jaliz.decisions.controls import waiting_for
from games.boards.jaliz.farms import Plot
from games.boards.jaliz.names import fill
from games.boards.jaliz.prompts import ask_to_pick
from games.boards.jaliz.refusals import why
from games.rules.jaliz.actions import Choose, Pass, RankPicks
from games.rules.jaliz.choices import PickChoice, RankChoice
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Placement
from games.rules.jaliz.public import Answer, OpenEvent, Pick
from games.rules.jaliz.refusals import Code
from jaliz_site.wording import listed


def coming() -> Stage:
    return Stage(_("An event is coming"), "stages/event", {"key": ""})


def stage(context: BoardContext, event: OpenEvent) -> Stage:
    choices, view = context.choices, context.view
    if choices.shop:
        return shopping.stage(context, choices.shop)
    values: dict[str, object] = {"key": event.key, "text": names.EVENT_TEXTS[event.key]}
    shown = Stage(str(names.EVENT_NAMES[event.key]), "stages/event", values, spoken=waiting_for(context))
    if choices.may_pass and choices.prompt:
        shown.buttons.append(
            Button("pass", _("Wait and see") if choices.rank else _("Pass"), move(Pass(choices.prompt.id)))
        )
    if choices.pick:
        values["text"] = ask_to_pick(choices.pick, context.reader)
        _add_picks(shown, context, choices.pick)
    elif choices.rank:
        _add_ranking(shown, context, choices.rank)
    elif view.answer and context.reader.seat is not None:
        values["sealed"] = _sealed(view.answer, will_choose=view.seat in event.queue)
    if event.queue:
        order = names.people(event.queue, context.reader)
        values["queue"] = [context.reader.face(seat) for seat in event.queue]
        values["queue_words"] = fill(_("Still to take a card, in this order: %(names)s."), names=order)
        values.setdefault("burnt", piles(view.burnt))
    return shown


def _sealed(answer: Answer, *, will_choose: bool) -> str:
    """Describe the reader's secret answer to an event, which the others see only once everybody has answered."""
    if answer.ranking:
        return _ranked(answer.ranking)
    if answer.pick is None:
        return _("You will choose when your turn comes.") if will_choose else _("You have passed.")
    if answer.pick.field is None:
        return _("You have answered.")
    if answer.pick.crop:
        sentence = _("Your sealed choice is to plant %(cards)s in field %(field)s.")
        return fill(sentence, cards=names.counted(answer.pick.crop, 1), field=answer.pick.field + 1)
    return fill(_("Your sealed choice is field %(field)s."), field=answer.pick.field + 1)


def _add_picks(shown: Stage, context: BoardContext, choice: PickChoice) -> None:
    if choice.event == "gardener":
        _add_gardening(shown, context, choice)
    elif Pick() in choice.picks:
        press = move(Choose(choice.prompt, Pick()))
        shown.buttons.append(Button("choose", _("Draw the cards"), press, "saffron", picture="seeds"))
    elif choice.picks:
        _add_fields(shown, context, choice)


def _add_gardening(shown: Stage, context: BoardContext, choice: PickChoice) -> None:
    """A tap on a card of the hand plants its ghost, as in a turn."""
    if not choice.picks:
        return
    fields, cards = context.view.fields, context.chosen("sow", context.view.hand, 1)
    fitting = [each.field for each in choice.picks if each.crop in cards and each.field is not None]
    hinted = context.hinted.pick.field if isinstance(context.hinted, Choose) else None
    fitting.sort(key=lambda index: (index != hinted, -fields[index].cards))
    ways = tuple((Placement(cards[0], index),) for index in fitting)
    press = barred(_("That card fits no field without a harvest.") if cards else why(Code.NO_CARDS_NAMED))
    if ways:
        plan = ways[plans.way(context, ways)]
        shown.preview, shown.plants_by_field = Preview(plan, ways=ways), True
        press = move(Choose(choice.prompt, Pick(plan[0].field, plan[0].crop)))
    shown.picking = Picking("sow", 1)
    shown.buttons.append(Button("choose", _("Plant"), press, "saffron"))


def _add_fields(shown: Stage, context: BoardContext, choice: PickChoice) -> None:
    """A tap chooses a field and shows what the event does to it. The button then seals that choice."""
    fields = context.view.farms[choice.owner].fields
    index = next(
        iter(context.draft.numbers("field", [pick.field for pick in choice.picks if pick.field is not None])), None
    )
    not_allowed = barred(f"{why(Code.NOT_AN_OPTION)} {names.EVENT_TEXTS[choice.event]}")
    presses = [tap(field=place) if Pick(place) in choice.picks else not_allowed for place in range(len(fields))]
    if choice.owner == context.view.seat:
        shown.field_presses = presses
    shown.values["owner"] = context.reader.face(choice.owner)
    shown.values["plots"] = [
        Plot(
            field,
            place,
            id=f"pick-{place}",
            press=presses[place],
            chosen=place == index,
            doomed=place == index and choice.event == "drought",
        )
        for place, field in enumerate(fields)
    ]
    label = pgettext("a field, for an event", "This one")
    button = Button("choose", label, barred(_("Tap a field first.")), "saffron", picture=f"event-{choice.event}")
    if index is not None:
        field = fields[index]
        lost = {"drought": field.cards, "crow": 1, "thief": 1}.get(choice.event, 0)
        chips = (Chip(lost if choice.event == "thief" else -lost, field.crop),) if lost and field.crop else ()
        spoken = Plot(field, index).label
        button = button._replace(press=move(Choose(choice.prompt, Pick(index))), chips=chips, spoken=spoken)
    shown.buttons.append(button)


def _ranked(ranking: Cards) -> str:
    crops = listed(names.CROP_NAMES[crop] for crop in ranking)
    return fill(_("You will take the first of these that is left: %(crops)s."), crops=crops)


def _add_ranking(shown: Stage, context: BoardContext, choice: RankChoice) -> None:
    ranking, burnt = context.chosen("rank", choice.crops), []
    for crop in choice.crops:
        rank, press = 0, tap(rank=(*ranking, crop) if choice.ahead else crop)
        if crop in ranking:
            rank, press = ranking.index(crop) + 1, tap(rank=[each for each in ranking if each != crop])
        burnt.append(Card(crop, context.view.burnt.count(crop), f"rank-{crop}", press, rank=rank))
    shown.values["burnt"] = burnt
    shown.values["text"] = (
        _("Others take theirs first. Tap a few, best first.") if choice.ahead else _("Take one card.")
    )
    shown.spoken = _ranked(ranking) if ranking else shown.spoken
    press = move(RankPicks(choice.prompt, ranking)) if ranking else barred(why(Code.NO_CARDS_NAMED))
    shown.buttons.append(Button("choose", _("Done") if choice.ahead else _("Take this card"), press, "saffron"))
