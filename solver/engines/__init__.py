"""The solvers that decide one formula."""
