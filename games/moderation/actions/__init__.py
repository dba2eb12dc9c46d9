"""Everything that a moderator can do. An action is a form: `base` gives each its reason and its audit entry."""
