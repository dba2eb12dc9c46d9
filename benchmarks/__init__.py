"""Measurements and long runs. None of it is installed with the site."""
