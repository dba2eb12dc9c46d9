"""What is done to a table from above: rolling back, handing a seat over, ending or voiding a game.

A moderator's operation runs inside `moderating.lock_as_moderator`, and takes a reason for the players.
"""
