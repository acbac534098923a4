"""A wordnet in memory: its records, its graph, and what can be said about them."""
