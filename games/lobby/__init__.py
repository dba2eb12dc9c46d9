"""A table before its start: opening it, who may sit, invitations, the deal, and rematches."""
