"""Concrete graphs and fast algorithms. Nothing here knows a solver."""
