"""The review of a seat's decisions in a finished game. docs/learning.md says how it judges."""
