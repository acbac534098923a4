"""Everything that knows the database or HTTP."""
