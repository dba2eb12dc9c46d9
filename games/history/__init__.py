"""Reading a table's log: replays, and the scores by round."""
