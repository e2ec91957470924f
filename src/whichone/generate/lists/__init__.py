"""Lists: clauses that differ in one stretch of words say the rest of them once."""
