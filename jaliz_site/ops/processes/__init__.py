"""The processes that make up a running site. `commands` is the way in."""
