"""A game that is over as a file, which anybody can check. docs/records.md describes it."""
