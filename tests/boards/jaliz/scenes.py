"""A built position as one player sees it, pressed button by button as a browser without JavaScript would."""

import re
from html.parser import HTMLParser
from typing import NamedTuple

from django.http import QueryDict

from games.boards.contract import Reader, Scene
from games.boards.jaliz import BOARD
from games.bots.jaliz.orders import Orders
from games.rules.jaliz import RULES

NAMES = ("Ava", "Bijan", "Cyrus", "Dara", "Elham", "Farid", "Golnar")


def query(**fields):
    found = QueryDict(mutable=True)
    found.update(fields)
    return found


def reader(state, seat, names=NAMES):
    return Reader(seat, names[: state.seats])


def drawn(state, seat, draft=None, *, names=NAMES, view=RULES.view, **more):
    seen = view(state, seat)
    if seat is not None:
        more = {"choices": RULES.choices(seen), "orders": Orders(), **more}
    prompts = RULES.waiting_for(state)
    return BOARD.draw(Scene(seen, reader(state, seat, names), prompts, draft=draft or query(), url="/t/", **more))


class Button(NamedTuple):
    attributes: dict
    words: list
    losses: list
    """The crops that it shows as lost."""
    ghosts: list
    """On a field: the cards that it shows as coming."""

    @property
    def label(self):
        return self.attributes.get("aria-label") or " ".join(self.words)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.buttons, self.ids, self.words, self.draft, self._open = [], [], [], "", None
        self.struck_ghosts = set()
        self.forms, self._inputs = {}, {}
        """Each form's address and inputs, by its id."""
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        self.ids += filter(None, [attributes.get("id")])
        if tag == "button":
            self._open = Button(attributes, [], [], [])
            if "id" in attributes:
                self.buttons.append(self._open)
        elif self._open and attributes.get("class") == "loss":
            self._open.losses.append(attributes["data-of"])
        elif self._open and "data-crop" in attributes:
            self._open.ghosts.append(attributes["data-crop"])
            if "struck" in attributes["class"]:
                self.struck_ghosts.add(attributes["data-crop"])
        elif tag == "form":
            self._inputs = {}
            self.forms[attributes.get("id")] = attributes.get("action"), self._inputs
        elif tag == "input":
            self._inputs[attributes.get("name")] = attributes.get("value")
            if attributes.get("name") == "d":
                self.draft = attributes["value"]

    def handle_endtag(self, tag):
        if tag == "button":
            self._open = None

    def handle_data(self, data):
        if data := " ".join(data.split()):
            self.words.append(data)
            if self._open:
                self._open.words.append(data)

    @property
    def text(self):
        return " ".join(self.words)

    @property
    def struck(self):
        """The reader's fields that are drawn struck out."""
        doomed = (each.attributes["id"] for each in self.buttons if "doomed" in each.attributes.get("class", ""))
        return {int(id[-1]) for id in doomed if id.startswith("field")}

    def button(self, id):
        found = [each for each in self.buttons if each.attributes.get("id") == id]
        assert found, f"no {id} among {[each.attributes.get('id') for each in self.buttons]}"
        return found[0]


class Player:
    """One seat of a `tests.rules.jaliz.build.Game`."""

    def __init__(self, game, seat):
        self.game, self.seat, self.draft, self.orders = game, seat, query(), Orders()

    @property
    def page(self):
        return Page(drawn(self.game.state, self.seat, self.draft, orders=self.orders))

    @property
    def text(self):
        return self.page.text

    def button(self, name):
        """By `#id`, or the first whose label begins so."""
        buttons = self.page.buttons
        found = [each for each in buttons if f"#{each.attributes['id']}" == name or re.match(name, each.label)]
        assert found, f"no {name!r} among {[each.label for each in buttons]}"
        return found[0]

    def why_not(self, name):
        return self.button(name).attributes.get("data-say")

    def press(self, *names):
        for name in names:
            self.push(self.button(name))
        return self

    def push(self, button):
        assert "aria-disabled" not in button.attributes, button.attributes["data-say"]
        name, value, view = button.attributes["name"], button.attributes["value"], self.game.view(self.seat)
        if name == "tap":
            self.draft = query(d=self.page.draft, tap=value)
        elif name == "order":
            self.orders = BOARD.read_orders(query(order=value), self.orders, view)
        else:
            kept = self.page.draft if button.attributes["form"] == "side-move" else ""
            self.game.do(self.seat, BOARD.read_action(query(move=value), view))
            self.draft = query(d=kept)
