"""The steps that background workers take when they fall due."""
