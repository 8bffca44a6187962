"""From a claim to clauses. A certificate is checked against what this package builds."""
