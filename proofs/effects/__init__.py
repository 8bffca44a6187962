"""Certifying the possible effects of one query on one graph."""
