"""Notices: telling players of their turns and their tables' news, by mail and on the site."""
