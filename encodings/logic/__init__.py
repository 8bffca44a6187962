"""Boolean circuits, with gates for reachability and for quantifiers."""
