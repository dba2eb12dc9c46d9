"""The one way a table changes: `locking.lock_table` gives a `LockedTable`, and stores what was done to it.

A function that raises `Refusal` has changed nothing.
"""
