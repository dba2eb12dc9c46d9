"""A table's log: reading it, replaying it, and going back in it."""
