"""The POST fields that mean an action at a Jaliz table, beside the page's `stamp` and CSRF token."""

from games.boards.jaliz.forms import write_action


def form_for(action):
    return {"move": write_action(action)}
