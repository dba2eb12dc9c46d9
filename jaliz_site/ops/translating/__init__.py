"""Keeps the catalogues in step with the source, for `scripts/messages` and the tests. The site needs none of it."""
