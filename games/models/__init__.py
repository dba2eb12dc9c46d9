"""What the site stores about games. Rows of a table change only through `games.tables.locking`."""

from games.models.api_token import ApiToken
from games.models.channel import Channel, Delivery, ServiceState
from games.models.chat import Message
from games.models.club import Club, ClubRemoval, Member
from games.models.due_result import DueResult
from games.models.game_search import GameSearch
from games.models.hint import HintRequest
from games.models.move import Move, Origin
from games.models.notice import Notice
from games.models.people import Block, CardViewer, Holiday, Invitation, InvitationNote, Removal
from games.models.rating import Rating, RatingChange, RatingCursor, Unranked
from games.models.review import Review
from games.models.season import Entrant, Pairing, Round, Season
from games.models.seat import Control, Departure, Seat, Vote
from games.models.table import Ending, Hold, Status, Table, Watchers
from games.models.table_request import TableRequest
from games.models.uptime import Heartbeat, SiteStop

__all__ = [
    "ApiToken",
    "Block",
    "CardViewer",
    "Channel",
    "Club",
    "ClubRemoval",
    "Control",
    "Delivery",
    "Departure",
    "DueResult",
    "Ending",
    "Entrant",
    "GameSearch",
    "Heartbeat",
    "HintRequest",
    "Hold",
    "Holiday",
    "Invitation",
    "InvitationNote",
    "Member",
    "Message",
    "Move",
    "Notice",
    "Origin",
    "Pairing",
    "Rating",
    "RatingChange",
    "RatingCursor",
    "Removal",
    "Review",
    "Round",
    "Season",
    "Seat",
    "ServiceState",
    "SiteStop",
    "Status",
    "Table",
    "TableRequest",
    "Unranked",
    "Vote",
    "Watchers",
]
