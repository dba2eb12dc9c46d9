"""A game under way. A table changes only inside `locking.lock_table`, which stores what was done to it.

A function that raises `Refusal` has changed nothing.
"""
