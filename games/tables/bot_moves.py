"""Makes a bot's move at a table."""

import logging
from random import Random

from games.bots.contract import Level
from games.models import Origin, Status, Table
from games.rules.contract import Refusal
from games.tables import sql
from games.tables.clocks import timeouts, timing
from games.tables.locking import lock_table

MOST_BOT_ACTIONS = 40
"""On one prompt. After that the cautious move is made, so that no bot can dither for ever."""

logger = logging.getLogger(__name__)


def move(table: Table) -> None:
    """Compute the next bot's move without a lock, and apply it unless somebody has moved since `table` was read."""
    _key, rules, policies = table.played
    seat = action = None
    if table.status == Status.RUNNING and not table.hold:
        state, seats = table.read_state(), sql.select_seats(table)
        prompts = {prompt.actor: prompt for prompt in rules.waiting_for(state)}
        prompts = timing.with_bot_prompts(seats, prompts, rules.bot_prompts(state))
        seat = timing.next_bot(seats, prompts)
        if seat and seat.bot_actions < MOST_BOT_ACTIONS:
            # The thinking holds no lock. Its randomness owes nothing to the seed, so it can tell nothing of it.
            rng = Random(f"{table.code}:{table.last_move}")
            people, view = [each.number for each in seats if not each.bot_plays], rules.view(state, seat.number)
            try:
                arranged = policies.lesson.bot_move(view) if table.guided else None
                action = arranged or policies.decide_among(people, Level(seat.level), view, prompts[seat.number], rng)
            except Exception:
                logger.exception("A bot failed at table %s; the cautious move is made instead.", table.pk)

    with lock_table(table.pk) as locked:
        locked.table.failures, locked.table.last_error = 0, ""
        if seat is None or locked.table.last_move != table.last_move:
            return
        seat = locked.seats[seat.number]
        is_awaited = seat.number in locked.prompts()
        # The rules' limit on offers bounds the answers that nobody waits for.
        seat.bot_actions += is_awaited
        try:
            if action:
                locked.act(seat.number, action, Origin.BOT)
        except Refusal as refusal:
            logger.error("A bot's move was refused at table %s: %s.", table.pk, refusal.code)
            action = None
        if action is None and is_awaited:
            timeouts.move_for(locked, seat, Origin.BOT)
        elif action is None:
            locked.act(seat.number, policies.cautious(locked.view(seat), prompts[seat.number]), Origin.BOT)
        locked.leave_bot_orders(seat)
