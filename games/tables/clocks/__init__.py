"""Deadlines: each prompt's clock, time-outs, holidays and outages of the site."""
