"""The stage while an event card is being carried out, with the reader's answer to it."""

from django.utils.translation import gettext as _

from games.boards.jaliz import names, plans
from games.boards.jaliz.buttons import Button, Note, barred, move, tap
from games.boards.jaliz.cards import Card, piles
from games.boards.jaliz.context import BoardContext, Stage
from games.boards.jaliz.decisions import shopping
from games.boards.jaliz.decisions.controls import waiting_for
from games.boards.jaliz.farms import Plot
from games.boards.jaliz.names import fill
from games.boards.jaliz.prompts import ask_to_pick, ask_to_recycle
from games.boards.jaliz.refusals import why
from games.rules.jaliz.actions import Choose, Pass, RankPicks
from games.rules.jaliz.choices import PickChoice, RankChoice
from games.rules.jaliz.crops import Cards
from games.rules.jaliz.fields import Placement
from games.rules.jaliz.public import Answer, OpenEvent, Pick
from games.rules.jaliz.refusals import Code
from jaliz_site.wording import listed


def coming() -> Stage:
    return Stage(_("An event is coming"), _("Its card will be turned up in a moment."), "event", {"key": ""})


def stage(context: BoardContext, event: OpenEvent) -> Stage:
    choices, view = context.choices, context.view
    if choices.shop:
        return shopping.stage(context, choices.shop)
    title, waiting = str(names.EVENT_NAMES[event.key]), waiting_for(context)
    shown = Stage(title, waiting, "event", {"key": event.key, "name": title, "text": names.EVENT_TEXTS[event.key]})
    if choices.pick:
        _add_picks(shown, context, choices.pick)
    elif choices.rank and choices.prompt:
        shown.words = ask_to_recycle(choices.prompt)
        _add_ranking(shown, context, choices.rank)
    elif view.answer and context.reader.seat is not None:
        shown.values["sealed"] = _sealed(view.answer)
    if event.queue:
        order = names.people(event.queue, context.reader)
        shown.values["queue"] = fill(_("Still to take a card, in this order: %(names)s."), names=order)
        shown.values.setdefault("burnt", piles(view.burnt))
    return shown


def _sealed(answer: Answer) -> str:
    """The reader's own answer, which nobody else sees until the last is in."""
    if answer.ranking:
        return _ranked(answer.ranking)
    if answer.pick is None:
        return _("You have passed.")
    if answer.pick.field is None:
        return _("You have answered.")
    if answer.pick.crop:
        sentence = _("Your sealed choice is to plant %(cards)s in field %(field)s.")
        return fill(sentence, cards=names.counted(answer.pick.crop, 1), field=answer.pick.field + 1)
    return fill(_("Your sealed choice is field %(field)s."), field=answer.pick.field + 1)


def _add_picks(shown: Stage, context: BoardContext, choice: PickChoice) -> None:
    fields, plantings = context.view.farms[choice.owner].fields, []
    hinted = context.hinted.pick if isinstance(context.hinted, Choose) else None
    shown.words = ask_to_pick(choice, context.reader)
    if choice.event == "seed_sale":
        shown.coaching = _("Only you are asked. The cards go to your hand, and cost nothing.")
    else:
        shown.coaching = _("Everybody chooses at once, and the choices stay sealed until the last is in.")
    if context.choices.may_pass:
        shown.buttons.append(Button("pass", _("Pass"), move(Pass(choice.prompt))))
    for pick in choice.picks:
        id, press = f"pick-{pick.field}-{pick.crop}".lower(), move(Choose(choice.prompt, pick))
        if pick.field is None:
            shown.buttons.append(Button(id, _("Draw the cards"), press, "saffron", picture="seeds"))
        elif pick.crop:
            [step] = plans.steps(fields, (Placement(pick.crop, pick.field),))
            plantings.append(Button(id, step.text, press, "hinted" if pick == hinted else "", picture=pick.crop))
    shown.values["plantings"] = plantings
    if any(pick.field is not None and not pick.crop for pick in choice.picks):
        not_allowed = barred(f"{why(Code.NOT_AN_OPTION)} {names.EVENT_TEXTS[choice.event]}")
        shown.values["plots"] = [
            Plot(
                field,
                index,
                id=f"pick-{index}",
                press=move(Choose(choice.prompt, Pick(index))) if Pick(index) in choice.picks else not_allowed,
                hinted=Pick(index) == hinted,
            )
            for index, field in enumerate(fields)
        ]


def _ranked(ranking: Cards) -> str:
    crops = listed(names.CROP_NAMES[crop] for crop in ranking)
    return fill(_("You will take the first of these that is left: %(crops)s."), crops=crops)


def _add_ranking(shown: Stage, context: BoardContext, choice: RankChoice) -> None:
    ranking, burnt = context.draft.cards("rank", choice.crops), []
    for crop in choice.crops:
        rank, press = 0, tap(rank=(*ranking, crop) if choice.ahead else crop)
        if crop in ranking:
            rank, press = ranking.index(crop) + 1, tap(rank=[each for each in ranking if each != crop])
        burnt.append(Card(crop, context.view.burnt.count(crop), f"rank-{crop}", press, rank=rank))
    shown.values["burnt"] = burnt
    if ranking and choice.ahead:
        shown.notes.append(Note(_ranked(ranking)))
        if len(ranking) <= choice.ahead and len(ranking) < len(choice.crops):
            shown.notes.append(Note(_("If these are all gone by then, you will be asked again.")))
    if context.choices.may_pass:
        shown.buttons.append(Button("pass", _("Wait and see"), move(Pass(choice.prompt))))
    press = move(RankPicks(choice.prompt, ranking)) if ranking else barred(why(Code.NO_CARDS_NAMED))
    shown.buttons.append(
        Button("take", _("Save my ranking") if choice.ahead else _("Take this card"), press, "saffron")
    )
