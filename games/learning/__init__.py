"""Guided games, hints, reviews and practice tables."""
