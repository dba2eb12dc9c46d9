"""What a measured site has that a real one does not: the baseline views, a statement counter, and test data."""
