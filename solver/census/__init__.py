"""Counting the equivalence classes of all graphs on a few nodes."""
