"""A contract is known by being defined in a module here."""
