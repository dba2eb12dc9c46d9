"""Clubs and their seasons."""
