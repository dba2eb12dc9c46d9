"""Who holds a seat, and how it changes hands."""
