"""How a game ended: places, scores by round, and the result in words."""
