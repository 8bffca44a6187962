"""Directed mixed graphs, cycles included: separation, projection and equivalence."""
