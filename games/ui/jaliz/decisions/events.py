"""An event card that is being carried out, and the reader's answer to it."""

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules.jaliz.actions import Choose, Pass, RankPicks
from games.rules.jaliz.choices import PickChoice, RankChoice
from games.rules.jaliz.refusals import Code
from games.rules.jaliz.table import Answer, OpenEvent, Pick
from games.ui.jaliz import names
from games.ui.jaliz.decisions import shopping
from games.ui.jaliz.decisions.controls import waiting_for
from games.ui.jaliz.drawing import Decision, Drawing
from games.ui.jaliz.farms import plot
from games.ui.jaliz.names import fill
from games.ui.jaliz.parts import NOTHING, barred, button, chip, heap, move, note, part, picture, row, tap, together
from games.ui.jaliz.prompts import ask_to_pick, ask_to_recycle
from games.ui.jaliz.refusals import why
from jaliz_site.wording import listed, number


def event_card(art: str, fresh: bool = False) -> SafeString:
    return part("parts/event_card", art=picture(art), fresh=fresh)


def decision(context: Drawing, event: OpenEvent) -> Decision:
    choices = context.choices
    shown = Decision(
        str(names.EVENT_NAMES[event.key]),
        str(names.EVENT_TEXTS[event.key]),
        event_card(f"event-{event.key}", ("stage",) in context.fresh),
    )
    if choices.shop:
        shopping.add_to(shown, context, choices.shop)
    elif choices.pick:
        shown.words = ask_to_pick(choices.pick, context.reader)
        shown.coaching = _("Everybody chooses at once, and the choices stay sealed until the last is in.")
        shown.body += _picks(context, choices.pick)
    elif choices.rank and choices.prompt:
        shown.words = ask_to_recycle(choices.prompt)
        shown.body += _ranking(context, choices.rank)
    elif context.view.answer:
        shown.body.append(note(_sealed(context.view.answer), "summary"))
    if event.queue:
        order = names.people(event.queue, context.reader)
        shown.body.append(note(fill(_("Still to take a card, in this order: %(names)s."), names=order)))
        if not choices.rank:
            shown.body.append(heap(context.view.burnt))
    if waiting := waiting_for(context):
        shown.body.append(note(waiting))
    return shown


def _sealed(answer: Answer) -> str:
    if answer.ranking:
        return _ranked(answer.ranking)
    if answer.pick is None:
        return _("You have passed.")
    if answer.pick.field is None:
        return _("You have answered.")
    return fill(_("Your sealed choice is field %(field)s."), field=answer.pick.field + 1)


def _picks(context: Drawing, choice: PickChoice) -> list[SafeString]:
    fields, plots, buttons = context.view.farms[choice.owner].fields, [], []
    for pick in choice.picks:
        id, press = f"pick-{pick.field}-{pick.crop}".lower(), move(Choose(choice.prompt, pick))
        if pick.field is None:
            buttons.append(button(id, _("Draw the cards"), press, "saffron", art="seeds"))
        elif pick.crop:
            label = fill(_("%(crop)s into field %(field)s"), crop=names.CROP_NAMES[pick.crop], field=pick.field + 1)
            buttons.append(button(id, label, press, art=pick.crop))
    if any(pick.field is not None and not pick.crop for pick in choice.picks):
        why_not = f"{why(Code.NOT_AN_OPTION)} {names.EVENT_TEXTS[choice.event]}"
        for index, field in enumerate(fields):
            allowed = Pick(index) in choice.picks
            press = move(Choose(choice.prompt, Pick(index))) if allowed else barred(why_not)
            plots.append(plot(field, index, id=f"pick-{index}", press=press))
    if context.choices.may_pass:
        buttons.append(button("pass", _("Pass"), move(Pass(choice.prompt))))
    return [part("parts/plots", plots=together(plots)) if plots else NOTHING, row(*buttons)]


def _ranked(ranking: tuple[str, ...]) -> str:
    crops = listed(names.CROP_NAMES[crop] for crop in ranking)
    return fill(_("You will take the first of these that is left: %(crops)s."), crops=crops)


def _ranking(context: Drawing, choice: RankChoice) -> list[SafeString]:
    ranking, chips = context.draft.cards("rank", choice.crops), []
    for crop in choice.crops:
        label, mark = names.counted(crop, context.view.burnt.count(crop)), ""
        press = tap(rank=(*ranking, crop) if choice.ahead else crop)
        if crop in ranking:
            mark, press = number(ranking.index(crop) + 1), tap(rank=[each for each in ranking if each != crop])
            label = fill(_("%(cards)s, choice %(rank)s"), cards=label, rank=mark)
        chips.append(chip(crop, mark, label=label, id=f"rank-{crop}", press=press))
    parts = [row(*chips, label=_("The burnt pile"), id="rank")]
    if ranking and choice.ahead:
        parts.append(note(_ranked(ranking), "summary", announce=context.tapped))
        if len(ranking) <= choice.ahead and len(ranking) < len(choice.crops):
            parts.append(note(_("If these are all gone by then, you will be asked again.")))
    press = move(RankPicks(choice.prompt, ranking)) if ranking else barred(why(Code.NO_CARDS_NAMED))
    take = button("take", _("Save my ranking") if choice.ahead else _("Take this card"), press, "saffron")
    wait = button("pass", _("Wait and see"), move(Pass(choice.prompt))) if context.choices.may_pass else NOTHING
    return [*parts, row(take, wait)]
