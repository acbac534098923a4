"""A project, its settings and its members."""
