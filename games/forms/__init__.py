"""The forms of the pages around the games. Each game's own are in `games.ui`."""
