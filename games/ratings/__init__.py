"""Ratings: one for each player and game, worked out from the results in the order in which the games ended."""
