"""Bot games in the engine alone, with no database or pages. `correspondence` and `scenes` are for Jaliz only."""
