"""The statements of the two papers, and the contracts for regression checks."""
