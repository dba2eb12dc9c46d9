from django.db import models
from django.utils.translation import gettext_lazy as _


class Switch(models.TextChoices):
    """The kinds of game mail that a player can turn off. `User.mail_off` lists those that they have."""

    TURN = "turn", _("It is my turn")
    OFFERS = "offers", _("A seller waits for my offers")
    EVENT = "event", _("An event card needs my answer")
    REMINDER = "reminder", _("My time is running out")
    MOVED = "moved", _("A move was made for me")
    INVITED = "invited", _("I am invited to a table")
    STARTED = "started", _("A game starts")
    OVER = "over", _("A game is over")
    MENTION = "mention", _("Somebody names me in a chat")
    ORDER = "order", _("One of my standing orders fires or stops")
    TABLE = "table", _("A table has news, such as a pause")
    LEAGUE = "league", _("News of a season, or of my search for a game")
    CHANNEL = "channel", _("A way of reaching me stops working")
    MODERATOR = "moderator", _("A moderator writes to me")
