"""How a claim is written, turned into a circuit, and replayed on concrete graphs."""
