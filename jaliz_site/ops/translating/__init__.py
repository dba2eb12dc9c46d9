"""Syncs the gettext catalogues with the source, for `scripts/messages` and the tests. Not needed at run time."""
