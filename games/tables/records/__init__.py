"""A game that is over as a file, which anybody can check. docs/developers/api.md describes it."""
