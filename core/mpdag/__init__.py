"""DAGs, their equivalence classes, and the total effects that a class allows."""
