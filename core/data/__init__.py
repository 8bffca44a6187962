"""From data to effects and graphs."""
