"""The one way a table changes.

`sitting` holds the lock and stores what was done. The other modules are the things that can be done in a sitting,
by a person (`lobby`, `moves`, `absence`, `agreement`, `holidays`, `chat`), a worker (`work`) or a moderator
(`oversight`). Each raises `Refusal`, and then nothing has changed.
"""
