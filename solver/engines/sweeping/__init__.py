"""The parts of the `sweep` engine, which evaluates a circuit on thousands of values at once."""
