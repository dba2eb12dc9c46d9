"""The words of Jaliz's guided game. They name controls by their labels, so that they serve by ear too."""

from typing import Final

from django.utils.translation import gettext_lazy as _

STEPS: Final = {
    "goal": (
        _("The goal"),
        _("Coins make most of your score, and come from harvests. Press Harvest, and harvest your peas."),
    ),
    "plant": (
        _("Planting"),
        _("Each turn you plant one or two cards, one crop to a field. Choose both melons, and plant them."),
    ),
    "sell": (
        _("Selling"),
        _("Two cards turn up for you to sell or plant. You grow no pumpkins, so accept the offer of a melon."),
    ),
    "shop": (
        _("The shop"),
        _("The eggplant has no field, and would force a harvest. Open the Shop and buy a third field instead."),
    ),
    "keep": (
        _("Keeping cards"),
        _("What you do not sell, you plant. Close the shop, and keep the eggplant. That ends your turn."),
    ),
    "buy": (
        _("Buying"),
        _("This seller grows carrots, and you need the tomato. Make an offer for it, choose your carrot, and send it."),
    ),
    "orders": (
        _("Standing orders"),
        _("Games can last days, so orders bid for you while you are away. Open Orders, and say yes to the suggestion."),
    ),
    "harvest": (
        _("When to harvest"),
        _("A longer field pays more, up to a limit. Your six tomatoes have reached it, so harvest them."),
    ),
    "free": (
        _("Over to you"),
        _("You have seen it all. Play the last two rounds your own way, and press Hint whenever you are unsure."),
    ),
    "watch": (_("The others play"), _("Their turns are like yours: they plant, and then sell or keep two cards.")),
}
