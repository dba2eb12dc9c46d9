"""What the site stores about games. Rows of a table change only through `games.play`."""

from games.models.chat import Message
from games.models.hint import HintRequest
from games.models.move import Move, Origin
from games.models.notice import Notice
from games.models.people import Block, Holiday, Insider, Invitation, Removal
from games.models.review import Review
from games.models.seat import Control, Seat, Vote
from games.models.table import Ending, Hold, Status, Table
from games.models.uptime import Heartbeat, SiteStop

__all__ = [
    "Block",
    "Control",
    "Ending",
    "Heartbeat",
    "HintRequest",
    "Hold",
    "Holiday",
    "Insider",
    "Invitation",
    "Message",
    "Move",
    "Notice",
    "Origin",
    "Removal",
    "Review",
    "Seat",
    "SiteStop",
    "Status",
    "Table",
    "Vote",
]
