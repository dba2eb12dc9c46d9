"""Repairs that a table's players can vote for without a moderator: going back, replacing a player, reclaiming a seat.

`requests` has the shared rules: who must agree, and when a request expires.
"""
