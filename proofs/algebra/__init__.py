"""Exact algebra of linear models, and the statements that it settles."""
