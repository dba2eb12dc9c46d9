"""Bot games in the engine alone: no database, no clock and no pages."""
