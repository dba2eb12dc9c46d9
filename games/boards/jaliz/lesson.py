"""The words of Jaliz's guided game. They name controls by their labels, so that they serve by ear too."""

from typing import Final

from django.utils.translation import gettext_lazy as _

STEPS: Final = {
    "goal": (_("The goal"), _("The most coins win, and harvests bring them. Tap your peas, then Harvest.")),
    "plant": (
        _("Planting"),
        _("A melon's numbers say that 3 pay one coin, 5 pay two, and so on. Tap both melons, then Plant."),
    ),
    "haggle": (
        _("Selling"),
        _("Sell these cards, or plant them. One melon for the pumpkin? Press Haggle, tap Melon once more, then Sell."),
    ),
    "shop": (
        _("The shop"),
        _("No luck, but the offer stands. The eggplant has no field: open the Shop and buy a third."),
    ),
    "deal": (_("A deal"), _("Tap the offer, and see on your fields what you would plant. Then press Deal.")),
    "buy": (_("Buying"), _("You need that tomato. Tap it, then the bean in your hand, then Offer.")),
    "accept": (_("A counter-offer"), _("The seller wants your carrot instead. The tomato is worth it: press Accept.")),
    "orders": (_("Standing orders"), _("A game can last days, so orders buy for you while you are away. Say yes.")),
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
