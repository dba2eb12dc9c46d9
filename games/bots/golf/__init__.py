"""Golf's bots, hints and moves at a deadline."""

from random import Random

from games.bots.contract import Hint, Level, Policies
from games.bots.golf import easy, hints, normal, strong
from games.bots.golf.lesson import GolfLesson
from games.bots.golf.review import GolfReviewer
from games.rules.contract import Action, Prompt
from games.rules.golf import View


class GolfPolicies(Policies[View]):
    lesson = GolfLesson()
    reviewer = GolfReviewer()

    def decide(self, level: Level, view: View, prompt: Prompt, rng: Random) -> Action:
        if level == Level.EASY:
            return easy.decide(view, prompt.id, rng)
        if level == Level.STRONG:
            return strong.decide(view, prompt.id)
        return normal.decide(view, prompt.id)

    def cautious(self, view: View, prompt: Prompt) -> Action:
        return normal.cautious(view, prompt.id)

    def hint(self, view: View, prompt: Prompt, rng: Random) -> Hint:
        return hints.hint(view, prompt.id)

    def explain(self, view: View, action: Action) -> Hint:
        return hints.explain(view, action)


POLICIES = GolfPolicies()
