"""Symbolic graphs, and the definition of each concept as a circuit."""
