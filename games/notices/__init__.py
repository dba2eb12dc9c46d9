"""Telling players what they are owed word of: by mail, and on the site."""
