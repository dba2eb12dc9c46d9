"""Moderation: what players report, block and appeal (`views`), and what moderators do about it (`admin`, `actions`)."""
