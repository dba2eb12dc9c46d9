"""The codes of refusals and log remarks that belong to no one game. `games.tables.refusals` and `remarks` word them."""

from enum import StrEnum


class RefusalCode(StrEnum):
    """Why the site, and not a game's rules, refuses something."""

    BAD_FORM = "table_bad_form"
    NOT_SEATED = "table_not_seated"
    NOT_RUNNING = "table_not_running"
    OVER = "table_over"
    PAUSED = "table_paused"
    NOT_PAUSED = "table_not_paused"
    HELD_BY_MODERATOR = "table_held_by_moderator"
    ROLLED_BACK = "table_rolled_back"
    SENT_TOO_LATE = "table_sent_too_late"
    CANNOT_TAKE_BACK = "table_cannot_take_back"
    NOT_WAITING = "table_not_waiting"
    NOT_OVERDUE = "table_not_overdue"
    OWN_CLOCK = "table_own_clock"
    ENOUGH_TIME = "table_enough_time"
    NO_ORDERS = "table_no_orders"
    NO_HINTS = "table_no_hints"
    NOT_THIS_STEP = "table_not_this_step"
    REVIEW_TOO_SOON = "table_review_too_soon"
    NO_SUCH_POSITION = "table_no_such_position"
    GUESTS_ONLY_LEARN = "table_guests_only_learn"
    NOTHING_TO_HINT = "table_nothing_to_hint"
    NOT_OVER = "table_not_over"
    NO_SUCH_MOVE = "table_no_such_move"
    NO_SUCH_SEAT = "table_no_such_seat"

    NO_SUCH_PLAYER = "table_no_such_player"
    NOT_OPEN = "table_not_open"
    NOT_HOST = "table_not_host"
    FULL = "table_full"
    TOO_FEW = "table_too_few"  # least
    BAD_SIZE = "table_bad_size"  # least, most
    SEATED = "table_seated"
    ALREADY_SEATED = "table_already_seated"
    CANNOT_JOIN = "table_cannot_join"
    REMOVED = "table_removed"
    SEATS_KEPT = "table_seats_kept"
    CANNOT_INVITE = "table_cannot_invite"
    HAS_SEEN_CARDS = "table_insider"
    UNRELIABLE = "table_unreliable"  # least
    TOO_MANY_TABLES = "table_too_many_tables"  # most
    TOO_MANY_OPEN = "table_too_many_open"  # most
    SUSPENDED = "table_suspended"
    NO_BOT_ACCOUNTS = "table_no_bot_accounts"
    GUEST = "table_guest"
    NOT_STANDARD = "table_not_standard"
    RATED_NEEDS_ACCOUNT = "table_rated_needs_account"
    MEMBERS_ONLY = "table_members_only"
    FULL_ACCOUNTS_ONLY = "table_full_accounts_only"
    NEEDS_OWN_NAME = "table_needs_own_name"
    TOO_MANY_INVITEES = "table_too_many_invitees"
    BAD_ADDRESS = "table_bad_address"
    OWN_ADDRESS_UNCONFIRMED = "table_own_address_unconfirmed"
    WATCHING_SETTLED = "table_watching_settled"

    ALREADY_NUDGED = "table_already_nudged"
    RESTING = "table_resting"
    CHAT_LOCKED = "table_chat_locked"
    MUTED = "table_muted"
    EMPTY_MESSAGE = "table_empty_message"
    LONG_MESSAGE = "table_long_message"  # most

    HOLIDAY_TOO_LONG = "table_holiday_too_long"  # days
    ON_HOLIDAY = "table_on_holiday"


class Remark(StrEnum):
    """What the log and notices say of the table itself. Most are about the entry's seat."""

    FULL = "full"
    ROLL_CALL = "roll_call"
    UNSEATED = "unseated"
    NEW_HOST = "new_host"

    DECLINED = "declined"  # player
    SEAT_RETURNED = "seat_returned"
    SIGNED_IN = "signed_in"  # player
    RENAMED = "renamed"  # player, old_name
    OPENED_TO_WATCH = "opened_to_watch"
    CLOSED_TO_WATCH = "closed_to_watch"
    MISSED = "missed"
    ASKED_FOR_MOVE = "asked_for_move"  # by
    AWAY = "away"
    BACK = "back"
    RESIGNED = "resigned"
    SUSPENDED = "suspended"
    TOOK_BACK = "took_back"
    ORDERS_RESTORED = "orders_restored"
    HOLIDAY = "holiday"
    TIME_GIVEN = "time_given"  # by, seconds
    WANTS_PAUSE = "wants_pause"
    WANTS_CANCEL = "wants_cancel"
    WANTS_TO_PLAY_ON = "wants_to_play_on"
    PAUSED = "paused"
    RESUMED = "resumed"
    ASLEEP = "asleep"
    SET_ASIDE = "set_aside"
    ROUND_ENDING = "round_ending"  # seconds
    ENDED = "ended"  # ending
    OUTAGE = "outage"  # seconds
    SITE_TIME = "site_time"  # seconds

    # The players' own repairs. Those that ask have `request`, its id.
    ASKS_TO_GO_BACK = "asks_to_go_back"
    ASKS_FOR_BOT = "asks_for_bot"  # by
    ASKS_FOR_FRIEND = "asks_for_friend"  # by
    SEAT_CLAIMED = "seat_claimed"
    REQUEST_REFUSED = "request_refused"
    WENT_BACK = "went_back"
    GIVEN_TO_BOT = "given_to_bot"
    OFFERED_TO_FRIEND = "offered_to_friend"
    FRIEND_SAT = "friend_sat"  # was
    SEAT_HANDED_ON = "seat_handed_on"  # player
    SEAT_MOVED = "seat_moved"  # was
    SEAT_LOST = "seat_lost"
    SEAT_TAKEN_BACK = "seat_taken_back"
    CLAIM_UNDONE = "claim_undone"

    # An organizer's; each has `player`, who is that organizer.
    SEATED_BY_ORGANIZER = "organizer_seated"
    NUDGED = "nudged"
    TIME_FROM_ORGANIZER = "organizer_time"  # seconds
    SUBSTITUTED = "substituted"
    REPLACED = "replaced"

    # A moderator's; each has a reason.
    HELD = "held"
    RELEASED = "released"
    EXTENDED = "extended"  # seconds
    MOVE_FORCED = "move_forced"
    HANDED_TO_BOT = "handed_to_bot"
    HANDED_OVER = "handed_over"
    HANDED_BACK = "handed_back"
    ROLLED_BACK = "rolled_back"  # move
    EXCUSED = "excused"
    CHAT_LOCKED = "chat_locked"
    CHAT_UNLOCKED = "chat_unlocked"
    MESSAGE_HIDDEN = "message_hidden"
    CARDS_SEEN = "cards_seen"
    RECOVERY_MADE = "recovery_made"  # player
    RECOVERY_USED = "recovery_used"  # player
